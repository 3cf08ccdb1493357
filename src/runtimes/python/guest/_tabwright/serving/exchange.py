"""A request and its response, whichever protocol the app speaks."""

import base64
import io
import sys
import time
import traceback
from dataclasses import dataclass

from _tabwright import PROJECT

# Less than the page's limit for a job, which would end the whole app.
MAX_STREAM_SECONDS = 20
MAX_BODY_MB = 50


@dataclass
class Request:
    method: str
    # As it was sent, with its escapes.
    path: str
    query: str
    headers: list[list[str]]
    body: bytes


class Response:
    """The page takes a body in one piece, so a stream is gathered here, and one without end is cut off."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.status: int | None = None
        self.headers: list[list[str]] = []
        self.body = io.BytesIO()
        self.began = time.monotonic()

    def limit_passed(self) -> str | None:
        if self.body.tell() > MAX_BODY_MB * 1e6:
            return f"{MAX_BODY_MB} MB"
        return f"{MAX_STREAM_SECONDS} s" if time.monotonic() - self.began > MAX_STREAM_SECONDS else None

    def cut_off(self, limit: str) -> None:
        message = f"The preview cut off {self.request.method} {self.request.path} after {limit}."
        print(message, file=sys.stderr)
        if self.status is None:
            self.replace(504, message)

    def replace(self, status: int, text: str) -> None:
        self.status, self.body = status, io.BytesIO(text.encode())
        self.headers = [["content-type", "text/plain; charset=utf-8"]]

    def fail(self) -> None:
        self.replace(500, "The app raised an exception. Its traceback is in the log.")

    def as_answer(self) -> dict[str, object]:
        body = b"" if self.request.method == "HEAD" else self.body.getvalue()
        return {"status": self.status, "headers": self.headers, "body": base64.b64encode(body).decode()}


def log_error(error: BaseException) -> None:
    """Leaves out the framework's frames around the project's own, which would fill the log."""
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if frame.filename.startswith(PROJECT)]
    if own:
        report.stack[:] = own if own[-1] is report.stack[-1] else [*own, report.stack[-1]]
    report.print(file=sys.stderr)
