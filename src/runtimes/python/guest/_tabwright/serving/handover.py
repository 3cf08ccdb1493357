"""Makes the calls that would start a server hand over their app instead."""

import contextlib
import importlib
import inspect
import pkgutil
import re
import sys
import wsgiref.simple_server
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from _tabwright import PROJECT

App = Callable[..., Any]

IMPORTS_UVICORN = re.compile(rb"\b(import|from) +uvicorn\b")


class Serving(BaseException):
    """An app and how it is to be served. It is raised where a script would start its server."""

    def __init__(self, app: App, is_threaded: bool = True, has_lifespan: bool = True) -> None:
        self.app, self.is_threaded, self.has_lifespan = app, is_threaded, has_lifespan


def takes(function: object, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def make_server(_host: str, _port: int, app: App, *_args: object, **_options: object) -> NoReturn:
    raise Serving(app, is_threaded=False)


def run_simple(
    hostname: str, port: int, application: App, *_args: object, threaded: bool = False, **_options: object
) -> NoReturn:
    raise Serving(application, is_threaded=threaded)


def run_flask(app: App, *_args: object, threaded: bool = True, **_options: object) -> NoReturn:
    raise Serving(app, is_threaded=threaded)


def run_uvicorn(
    app: App | str, *, factory: bool = False, lifespan: str = "auto", app_dir: str | None = None, **_options: object
) -> NoReturn:
    if app_dir:
        sys.path.insert(0, app_dir)
    found = pkgutil.resolve_name(app) if isinstance(app, str) else app
    is_factory = factory or (takes(found, 0) and not takes(found, 3))
    raise Serving(found() if is_factory else found, has_lifespan=lifespan != "off")


def run_uvicorn_server(server: object, *_args: object, **_options: object) -> NoReturn:
    run_uvicorn(server.config.app, factory=server.config.factory, lifespan=server.config.lifespan)


def catch_servers() -> None:
    wsgiref.simple_server.make_server = make_server
    with contextlib.suppress(ImportError):
        importlib.import_module("werkzeug.serving").run_simple = run_simple
        importlib.import_module("flask").Flask.run = run_flask
    # It is slow to import, and most apps only name it in their README.
    if any(IMPORTS_UVICORN.search(source.read_bytes()) for source in Path(PROJECT).rglob("*.py")):
        uvicorn = importlib.import_module("uvicorn")
        uvicorn.run = run_uvicorn
        uvicorn.Server.run = uvicorn.Server.serve = run_uvicorn_server
