"""Starts the project's web app, and then serves it a little in each job."""

import base64
import sys
import traceback

from _tabwright import PROJECT, JobCrashed, Notify, probes
from _tabwright.preload import yield_to_project
from _tabwright.serving.asgi import AsgiServer, is_asgi
from _tabwright.serving.exchange import Request
from _tabwright.serving.finding import app_in
from _tabwright.serving.handover import Serving, catch_servers
from _tabwright.serving.wsgi import WsgiServer

server: AsgiServer | WsgiServer


def start(found: Serving) -> dict[str, object]:
    global server
    server = (
        AsgiServer(found.app, found.has_lifespan) if is_asgi(found.app) else WsgiServer(found.app, found.is_threaded)
    )
    address = getattr(found.app, "openapi_url", None)
    return {"openApi": address} if isinstance(address, str) else {}


def not_started(path: str, error: BaseException) -> JobCrashed:
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(PROJECT)]
    trace = "".join([*traceback.format_list(own[-3:]), *traceback.format_exception_only(error)])
    return JobCrashed(f"{path} could not be started:\n{trace.replace(f'{PROJECT}/', '')}")


def load(entries: list[dict[str, str]]) -> dict[str, object]:
    yield_to_project()
    catch_servers()
    probes.print_each_once()
    failure = None
    for entry in entries:
        path = entry["path"]
        try:
            if found := app_in(path, entry["kind"]):
                return {"name": path, **start(found)}
        except SystemExit as error:
            # A command that wants arguments says nothing about the app, which another file may hold.
            print(f"{path} exited before it served anything.")
            failure = failure or not_started(path, error)
        except Exception as error:
            raise not_started(path, error) from error
    raise failure or JobCrashed("No app was found. Name it `app` or `application`, or give it a `create_app()`.")


def request(method: str, url: str, headers: list[list[str]], body: str) -> dict[str, object]:
    path, _, query = url.partition("?")
    return server.respond(Request(method, path, query, headers, base64.b64decode(body)))


STEPS = {
    "load": load,
    "request": request,
    "resume": lambda pending: server.resume(pending),
    "pulse": lambda: server.pulse(),
}


def main(_notify: Notify, step: str, **given: object) -> object:
    try:
        return STEPS[step](**given)
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
