"""asyncio's own event loop in place of Pyodide's, which is always running and cannot block."""

import asyncio
import selectors
import time
import warnings


class SleepingSelector(selectors.SelectSelector):
    """With no sockets and no threads, waiting for input is only waiting."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise RuntimeError("The event loop would wait for ever: nothing is left that could wake it")
        if timeout > 0:
            real_sleep(timeout)
        return []


class EventLoop(asyncio.selector_events.BaseSelectorEventLoop):
    def __init__(self) -> None:
        super().__init__(SleepingSelector())

    # The pipe lets other threads wake the loop, and needs a socket.
    def _make_self_pipe(self) -> None:
        self._csock = None

    def _close_self_pipe(self) -> None:
        pass

    async def getaddrinfo(self, host: str, port: int, **_options: int) -> list[tuple]:
        return asyncio.base_events.socket.getaddrinfo(host, port)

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
