"""Checks of arguments and rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from .errors import InvalidInput, NotFound, Refused

K = TypeVar("K")
V = TypeVar("V")


def integers(*values: object, least: int | None = None) -> None:
    for value in values:
        if isinstance(value, bool) or not isinstance(value, int):
            raise InvalidInput(f"not an integer: {value!r}")
        if least is not None and value < least:
            raise InvalidInput(f"{value} is less than {least}")


def names(*values: object) -> None:
    for value in values:
        if not isinstance(value, str) or not value.strip():
            raise InvalidInput(f"not a name: {value!r}")


def distinct(values: Sequence[object], check: Callable[..., None]) -> None:
    if not isinstance(values, list | tuple):
        raise InvalidInput(f"not a list or tuple: {values!r}")
    check(*values)
    if len(set(values)) != len(values):
        raise InvalidInput(f"repeated item in {values!r}")


def find(table: Mapping[K, V], key: K, what: str) -> V:
    if key not in table:
        raise NotFound(f"unknown {what}: {key!r}")
    return table[key]


def require(allowed: bool, reason: str) -> None:
    if not allowed:
        raise Refused(reason)
