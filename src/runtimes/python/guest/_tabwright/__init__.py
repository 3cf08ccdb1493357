"""Tabwright's support code inside the sandbox. Each job is a module with a `main`."""

import importlib
import json
from collections.abc import Callable

PROJECT = "/project"

Notify = Callable[[object], None]


class JobCrashed(Exception):
    """The job cannot give a result. The message is for the user and the model."""


def dispatch(module: str, request: str, send: Callable[[str], None]) -> str:
    # Bound now, since a test may patch the json module.
    encode = json.JSONEncoder().encode
    job = importlib.import_module(f"_tabwright.{module}")
    try:
        return encode({"value": job.main(lambda notice: send(encode(notice)), **json.loads(request))})
    except JobCrashed as crash:
        return encode({"crashed": str(crash)})
