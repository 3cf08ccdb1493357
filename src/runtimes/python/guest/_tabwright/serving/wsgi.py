"""Serves a WSGI app."""

import io
import sys
import time
import wsgiref.util
from collections.abc import Callable
from urllib.parse import unquote

from _tabwright.cpython.threads import run_in_new_thread
from _tabwright.serving.exchange import Request, Response, log_error
from _tabwright.serving.handover import App


def environ_of(request: Request, is_threaded: bool) -> dict[str, object]:
    environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request.headers}
    environ |= {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(request.path, "latin-1"),
        "QUERY_STRING": request.query,
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "SERVER_NAME": "localhost",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.input": io.BytesIO(request.body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": is_threaded,
    }
    wsgiref.util.setup_testing_defaults(environ)
    return environ


class WsgiServer:
    """A threaded server gives each request a new thread, so what belongs to the first thread fails as it does there."""

    def __init__(self, app: App, is_threaded: bool) -> None:
        self.app, self.is_threaded = app, is_threaded

    def respond(self, request: Request) -> dict[str, object]:
        response = Response(request)
        try:
            if self.is_threaded:
                run_in_new_thread(lambda: self.fill(response))
            else:
                self.fill(response)
        except Exception as error:
            log_error(error)
            response.fail()
        return response.as_answer()

    def fill(self, response: Response) -> None:
        def start_response(status: str, sent: list[tuple[str, str]], _error: object = None) -> Callable[[bytes], int]:
            response.status = int(status.split()[0])
            response.headers = [[str(name), str(value)] for name, value in sent]
            return response.body.write

        chunks = self.app(environ_of(response.request, self.is_threaded), start_response)
        try:
            for chunk in chunks:
                response.body.write(chunk)
                if not isinstance(chunks, list) and (limit := response.limit_passed()):
                    response.cut_off(limit)
                    break
        finally:
            getattr(chunks, "close", lambda: None)()
        if response.status is None:
            raise RuntimeError("The app returned without calling start_response")

    def pulse(self) -> None:
        """The app's own threads run while this one waits."""
        time.sleep(0.001)
