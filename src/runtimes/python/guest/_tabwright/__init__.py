"""Tabwright's support code inside the sandbox. Each job is a module with a `main`."""

import importlib
import json
from collections.abc import Callable

PROJECT = "/project"

Notify = Callable[[object], None]

# Bound now, since a test may patch the json module.
encode = json.JSONEncoder().encode
decode = json.JSONDecoder().decode


class JobCrashed(Exception):
    """The job cannot give a result. The message is for the user and the model."""


def start(module: str, request: str, send: Callable[[str], None]) -> object:
    name, _, function = module.partition(":")
    job = getattr(importlib.import_module(f"_tabwright.{name}"), function or "main")
    return job(lambda notice: send(encode(notice)), **decode(request))


def dispatch(module: str, request: str, send: Callable[[str], None]) -> str:
    try:
        return encode({"value": start(module, request, send)})
    except JobCrashed as crash:
        return encode({"crashed": str(crash)})


async def dispatch_async(module: str, request: str, send: Callable[[str], None]) -> str:
    return encode({"value": await start(module, request, send)})
