"""Serves an ASGI app on one event loop, which runs for a moment in each job."""

import asyncio
import inspect
import itertools
from collections.abc import Awaitable
from typing import Any
from urllib.parse import unquote

from _tabwright.serving.exchange import Request, Response, log_error
from _tabwright.serving.handover import App, takes

Message = dict[str, Any]

# How long a job waits for a response, before the page's other requests get their turn.
TURN_SECONDS = 0.05
PULSE_SECONDS = 0.002


def is_asgi(app: App) -> bool:
    is_async = inspect.iscoroutinefunction(app) or inspect.iscoroutinefunction(type(app).__call__)
    return is_async or (takes(app, 3) and not takes(app, 2))


def scope_of(request: Request, state: dict[str, object]) -> Message:
    length = [["content-length", str(len(request.body))]] if request.body or request.method != "GET" else []
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": "http",
        "path": unquote(request.path),
        "raw_path": request.path.encode(),
        "root_path": "",
        "query_string": request.query.encode(),
        "headers": [
            (name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in [*request.headers, *length]
        ],
        "client": ("127.0.0.1", 50000),
        "server": ("localhost", 80),
        "state": dict(state),
    }


class Connection:
    """One request, as the app receives and answers it."""

    def __init__(self, request: Request, loop: asyncio.AbstractEventLoop) -> None:
        self.response = Response(request)
        self.unread = [{"type": "http.request", "body": request.body, "more_body": False}]
        self.closed = loop.create_future()

    async def receive(self) -> Message:
        if self.unread:
            return self.unread.pop()
        await asyncio.shield(self.closed)
        return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        response = self.response
        expected = "http.response.start" if response.status is None else "http.response.body"
        if self.closed.done():
            pass
        elif message["type"] != expected:
            raise RuntimeError(f"The app sent {message['type']} where {expected} was due")
        elif response.status is None:
            response.status = int(message["status"])
            response.headers = [[part.decode("latin-1") for part in header] for header in message.get("headers", [])]
        else:
            response.body.write(message.get("body", b""))
            if message.get("more_body"):
                self.close_past_limit()
            else:
                self.closed.set_result(None)
        if message.get("more_body"):
            # A stream that never waits must not keep the loop to itself.
            await asyncio.sleep(0)

    def close_past_limit(self) -> None:
        if not self.closed.done() and (limit := self.response.limit_passed()):
            self.response.cut_off(limit)
            self.closed.set_result(None)

    async def serve(self, app: App, state: dict[str, object]) -> None:
        try:
            await app(scope_of(self.response.request, state), self.receive, self.send)
            if not self.closed.done():
                raise RuntimeError("The app returned without finishing its response")
        except (Exception, SystemExit) as error:
            log_error(error)
        finally:
            if not self.closed.done():
                self.response.fail()
                self.closed.set_result(None)


class AsgiServer:
    def __init__(self, app: App, has_lifespan: bool) -> None:
        self.app = app
        self.state: dict[str, object] = {}
        self.numbers = itertools.count()
        self.pending: dict[int, tuple[Connection, asyncio.Task[None]]] = {}
        # The loop itself holds tasks only weakly.
        self.tasks: set[asyncio.Task[None]] = set()
        self.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        if has_lifespan:
            self.loop.run_until_complete(self.start_up())

    def spawn(self, work: Awaitable[None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work, loop=self.loop)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def start_up(self) -> None:
        """An app that raises or returns without an answer has no lifespan, as the specification says."""
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        inbox.put_nowait({"type": "lifespan.startup"})
        answer = self.loop.create_future()

        async def send(message: Message) -> None:
            if not message["type"].startswith("lifespan."):
                raise RuntimeError(f"The app sent {message['type']} in its lifespan")
            if not answer.done():
                answer.set_result(message)

        async def live() -> None:
            scope = {"type": "lifespan", "asgi": {"version": "3.0", "spec_version": "2.0"}, "state": self.state}
            await self.app(scope, inbox.get, send)

        task = self.spawn(live())
        await asyncio.wait([answer, task], return_when=asyncio.FIRST_COMPLETED)
        error = task.exception() if task.done() else None
        if answer.done() and answer.result()["type"] == "lifespan.startup.failed":
            raise error or RuntimeError(answer.result().get("message") or "The app's start-up failed")
        if error:
            print(f"The app is served without a lifespan, since it raised {error!r} on being asked for one.")

    def wait(self, future: asyncio.Future[None], seconds: float) -> None:
        self.loop.run_until_complete(asyncio.wait([future], timeout=seconds))

    def respond(self, request: Request) -> dict[str, object]:
        connection, number = Connection(request, self.loop), next(self.numbers)
        self.pending[number] = connection, self.spawn(connection.serve(self.app, self.state))
        return self.resume(number)

    def resume(self, number: int) -> dict[str, object]:
        """Gives the response, or the number by which to ask again."""
        connection, task = self.pending[number]
        self.wait(connection.closed, TURN_SECONDS)
        connection.close_past_limit()
        if not connection.closed.done():
            return {"pending": number}
        # A dependency may commit after the response. On a real server that is done before the next request comes.
        self.wait(task, TURN_SECONDS)
        del self.pending[number]
        return connection.response.as_answer()

    def pulse(self) -> None:
        self.loop.run_until_complete(asyncio.sleep(PULSE_SECONDS))
