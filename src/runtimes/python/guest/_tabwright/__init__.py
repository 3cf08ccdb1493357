"""Tabwright's support code inside the sandbox. Each job is a module with a `main`."""

import importlib
from collections.abc import Awaitable, Callable

from _tabwright.host import ask, decode, encode

PROJECT = "/project"

Notify = Callable[[object], None]


class JobCrashed(Exception):
    """The job cannot give a result. The message is for the user and the model."""


def notify(notice: object) -> None:
    ask("notify", notice)


def start(module: str, request: str) -> object:
    name, _, function = module.partition(":")
    job = getattr(importlib.import_module(f"_tabwright.{name}"), function or "main")
    return job(notify, **decode(request))


def dispatch(module: str, request: str) -> str:
    try:
        return encode({"value": start(module, request)})
    except JobCrashed as crash:
        return encode({"crashed": str(crash)})


def dispatch_async(module: str, request: str) -> Awaitable[str]:
    """On the browser's event loop, which cpython/event_loop.py has set aside."""
    from pyodide.webloop import WebLoop

    async def finish() -> str:
        return encode({"value": await start(module, request)})

    return WebLoop().create_task(finish())
