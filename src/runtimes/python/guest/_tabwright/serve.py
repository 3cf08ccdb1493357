"""Loads the project's WSGI app, and then answers one request in each job."""

import base64
import contextlib
import importlib
import io
import os
import runpy
import sys
import traceback
import wsgiref.simple_server
import wsgiref.util
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from _tabwright import PROJECT, JobCrashed, Notify
from _tabwright.preload import yield_to_project

APP_NAMES = ("app", "application")
FACTORY_NAMES = ("create_app", "make_app")

App = Callable[..., object]
loaded: list[App] = []


class Serving(BaseException):
    """Raised where a script would start its server, carrying the app."""


def hand_over(app: App) -> None:
    raise Serving(app)


def catch_servers() -> None:
    wsgiref.simple_server.make_server = lambda _host, _port, app, *_args, **_options: hand_over(app)
    with contextlib.suppress(ImportError):
        serving = importlib.import_module("werkzeug.serving")
        serving.run_simple = lambda _host, _port, app, *_args, **_options: hand_over(app)
        importlib.import_module("flask").Flask.run = lambda app, *_args, **_options: hand_over(app)


def app_in(path: str, as_script: bool) -> App | None:
    """A script is run as far as its server, since it often creates its tables just before."""
    file = Path(PROJECT, path)
    root = next(folder for folder in file.parents if str(folder) == PROJECT or not (folder / "__init__.py").exists())
    name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    sys.path[:1] = dict.fromkeys([str(root), PROJECT])
    sys.argv = [path]
    try:
        names = (
            runpy.run_module(name, run_name="__main__", alter_sys=True)
            if as_script
            else vars(importlib.import_module(name))
        )
    except Serving as serving:
        return serving.args[0]
    found = [names[each] for each in APP_NAMES if callable(names.get(each))]
    found += [value for value in names.values() if type(value).__name__ == "Flask"]
    return next(iter(found), None) or next((names[each]() for each in FACTORY_NAMES if each in names), None)


def load(entries: list[dict[str, object]]) -> str:
    os.chdir(PROJECT)
    yield_to_project()
    catch_servers()
    for entry in entries:
        try:
            app = app_in(entry["path"], entry["isScript"])
        except (Exception, SystemExit) as error:
            own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(PROJECT)]
            trace = "".join([*traceback.format_list(own[-3:]), *traceback.format_exception_only(error)])
            raise JobCrashed(f"{entry['path']} could not be started:\n{trace.replace(f'{PROJECT}/', '')}") from error
        if app:
            loaded.append(app)
            return entry["path"]
    raise JobCrashed("No app was found. Name it `app` or `application`, or give it a `create_app()`.")


def respond(method: str, url: str, headers: list[list[str]], body: str) -> dict[str, object]:
    path, _, query = url.partition("?")
    content = base64.b64decode(body)
    environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers}
    environ |= {
        "REQUEST_METHOD": method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(content)),
        "SERVER_NAME": "localhost",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.input": io.BytesIO(content),
        "wsgi.errors": sys.stderr,
    }
    wsgiref.util.setup_testing_defaults(environ)
    response: dict[str, object] = {}
    written = io.BytesIO()

    def start_response(status: str, sent: list[tuple[str, str]], _error: object = None) -> Callable[[bytes], int]:
        response.update(status=int(status.split()[0]), headers=[[str(name), str(value)] for name, value in sent])
        return written.write

    try:
        chunks = loaded[0](environ, start_response)
        try:
            written.writelines(chunks)
        finally:
            getattr(chunks, "close", lambda: None)()
    except Exception:
        traceback.print_exc()
        written = io.BytesIO(b"The app raised an exception. Its traceback is in the log.")
        response.update(status=500, headers=[["content-type", "text/plain"]])
    return response | {"body": base64.b64encode(written.getvalue()).decode()}


def main(_notify: Notify, entries: list[dict[str, object]] | None = None, **request: object) -> object:
    try:
        return load(entries) if entries else respond(**request)
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
