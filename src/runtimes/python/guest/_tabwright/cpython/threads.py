"""The little that threads need on Python's side. The worker's threads/ folder runs them."""

import contextlib
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from _tabwright.host import ask
from _tabwright.launch import Killed

EXECUTORS = "concurrent.futures.thread"
Result = TypeVar("Result")


def run_in_new_thread(function: Callable[[], Result]) -> Result:
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join()
    return outcome.result()


@contextlib.contextmanager
def fresh_executors() -> Iterator[None]:
    """A program that ends stops every executor for good, and a child shares their module with its parent."""
    parents = getattr(sys.modules.get(EXECUTORS), "_threads_queues", weakref.WeakKeyDictionary())
    if EXECUTORS in sys.modules:
        sys.modules[EXECUTORS]._threads_queues = weakref.WeakKeyDictionary()
    try:
        yield
    finally:
        if EXECUTORS in sys.modules:
            vars(sys.modules[EXECUTORS]).update(_threads_queues=parents, _shutdown=False)


@contextlib.contextmanager
def as_only_thread() -> Iterator[None]:
    """Makes the caller a child's main thread. The parent's other threads keep still meanwhile."""
    ask("enterProcess")
    parents = {name: getattr(threading, name) for name in ("_active", "_limbo", "_main_thread", "excepthook")}
    main = threading._MainThread.__new__(threading._MainThread)
    threading.Thread.__init__(main, name="MainThread", daemon=False)
    main._ident = threading.get_ident()
    main._os_thread_handle = threading._make_thread_handle(main.ident)
    main._started.set()
    vars(threading).update(_active={main.ident: main}, _limbo={}, _main_thread=main)
    threading.excepthook = threading.__excepthook__
    try:
        with fresh_executors():
            yield
    finally:
        vars(threading).update(parents)
        ask("leaveProcess")


def end_others() -> None:
    ask("endOtherThreads")


@contextlib.contextmanager
def killed_after(seconds: float) -> Iterator[None]:
    """Raises Killed in a child that still waits for a lock by then, or one of whose threads was killed."""
    errors: list[BaseException] = []
    report = threading.excepthook
    threading.excepthook = lambda args: errors.append(args.exc_value) if args.exc_type is Killed else report(args)
    ask("limitProcess", seconds * 1000)
    yield
    if errors:
        raise errors[0]
