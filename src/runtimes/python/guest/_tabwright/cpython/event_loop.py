"""asyncio's own event loop in place of Pyodide's, which is always running and cannot block."""

import asyncio
import contextlib
import selectors
import threading
import time
import warnings


class WaitingSelector(selectors.SelectSelector):
    """With no sockets, waiting for input is waiting for the time or for another thread."""

    def __init__(self) -> None:
        super().__init__()
        self.asleep = threading.Lock()
        self.asleep.acquire()

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self.asleep.acquire(timeout=-1 if timeout is None else max(timeout, 0))
        return []

    def wake(self) -> None:
        with contextlib.suppress(RuntimeError):
            self.asleep.release()


class EventLoop(asyncio.selector_events.BaseSelectorEventLoop):
    def __init__(self) -> None:
        selector = WaitingSelector()
        # CPython's loop is woken through a pair of sockets.
        self._write_to_self = selector.wake
        super().__init__(selector)

    def _make_self_pipe(self) -> None:
        self._csock = None

    def _close_self_pipe(self) -> None:
        pass

    async def getaddrinfo(self, host: str, port: int, **_options: int) -> list[tuple]:
        return asyncio.base_events.socket.getaddrinfo(host, port)

    def add_signal_handler(self, *_args: object) -> None:
        raise NotImplementedError("An event loop gets no signals in this browser runtime")

    async def _make_subprocess_transport(self, *_args: object, **_options: object) -> None:
        raise NotImplementedError("asyncio subprocesses are not available in this browser runtime; use subprocess.run")


class Policy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = EventLoop


real_sleep = time.sleep.__wrapped__


def install() -> None:
    time.sleep = real_sleep
    asyncio.run = asyncio.runners.run
    asyncio._set_running_loop(None)
    with warnings.catch_warnings(action="ignore"):
        asyncio.set_event_loop_policy(Policy())
