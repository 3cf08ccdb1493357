"""Saving the books as JSON, and restoring them."""

import json
from dataclasses import asdict, is_dataclass
from typing import cast, get_args, get_origin, get_type_hints

from .errors import InvalidInput
from .model import Books


def dump(books: Books) -> str:
    return json.dumps(asdict(books))


def restore(text: str) -> Books:
    if not isinstance(text, str):
        raise InvalidInput("a save is a string")
    try:
        return cast(Books, _build(Books, json.loads(text)))
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"not a saved studio: {error}") from error


def _build(shape: type, value: object) -> object:
    """Turn parsed JSON into the annotated type, or raise ValueError."""
    if is_dataclass(shape) and isinstance(value, dict):
        hints = get_type_hints(shape)
        if hints.keys() == value.keys():
            return shape(**{name: _build(hint, value[name]) for name, hint in hints.items()})
    elif get_origin(shape) is list and isinstance(value, list):
        return [_build(get_args(shape)[0], item) for item in value]
    elif get_origin(shape) is dict and isinstance(value, dict):
        key_type, item_type = get_args(shape)
        return {key_type(key): _build(item_type, item) for key, item in value.items()}
    elif type(value) is shape:
        return value
    raise ValueError(f"expected {shape.__name__}")
