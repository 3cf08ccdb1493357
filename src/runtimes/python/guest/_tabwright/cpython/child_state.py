"""Gives a child that runs in this interpreter the clean state of a new process, and gives the parent its own back."""

import atexit
import builtins
import contextlib
import importlib
import logging
import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping

from _tabwright import PROJECT
from _tabwright.cpython import threads, time_zones

LIBRARY_PATH = [entry for entry in sys.path if entry.startswith("/lib/")]
SAVED_OF_SYS = (
    "argv",
    "path",
    "meta_path",
    "path_hooks",
    "excepthook",
    "stdin",
    "stdout",
    "stderr",
    "__stdin__",
    "__stdout__",
    "__stderr__",
)
# Top-level modules of libraries that each child imports for itself.
NOT_SHARED: set[str] = set()
EXTRA_FINDERS: list[object] = []


def own_modules() -> dict[str, object]:
    """The project's modules. Libraries are shared with the child, since importing them again would take seconds."""

    def is_own(module: object) -> bool:
        names = getattr(module, "__dict__", {})
        location = names.get("__file__") or next(iter(getattr(names.get("__path__"), "_path", [])), None)
        return isinstance(location, str) and not location.startswith("/lib/")

    return {
        name: module
        for name, module in sys.modules.items()
        if name == "__main__" or name.partition(".")[0] in NOT_SHARED or is_own(module)
    }


@contextlib.contextmanager
def swapped(owner: object, **values: object) -> Iterator[None]:
    saved = {name: getattr(owner, name) for name in values}
    for name, value in values.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name, value in saved.items():
            setattr(owner, name, value)


@contextlib.contextmanager
def own_builtins() -> Iterator[None]:
    """A child may replace `__import__` or `print`."""
    names, parents = vars(builtins), dict(vars(builtins))
    try:
        yield
    finally:
        names.update(parents)
        for name in names.keys() - parents.keys():
            del names[name]


@contextlib.contextmanager
def fresh_modules() -> Iterator[None]:
    parents = own_modules()
    for name in parents:
        del sys.modules[name]
    importlib.invalidate_caches()
    try:
        yield
    finally:
        for name in own_modules():
            module = sys.modules.pop(name)
            # Closes, and so flushes, the files that the child left open.
            # Libraries are spared, since one may list a standard module under a name of its own.
            if name.partition(".")[0] not in NOT_SHARED:
                vars(module).clear()
        sys.modules.update(parents)


@contextlib.contextmanager
def fresh_logging() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
            if isinstance(logger, logging.Logger):
                placeholders = [handler for handler in logger.handlers if type(handler) is logging.NullHandler]
                level = logging.WARNING if logger is logging.root else logging.NOTSET
                stack.enter_context(swapped(logger, handlers=placeholders, level=level, propagate=True, _cache={}))
        stack.enter_context(swapped(logging.root.manager, loggerDict=dict(logging.root.manager.loggerDict), disable=0))
        yield


@contextlib.contextmanager
def fresh_warnings() -> Iterator[None]:
    # pytest has filters of its own, and records warnings instead of printing them.
    with warnings.catch_warnings(), swapped(warnings, _showwarnmsg_impl=PRINT_WARNING):
        warnings.resetwarnings()
        for category in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
            warnings.simplefilter("ignore", category)
        warnings.filterwarnings("default", category=DeprecationWarning, module="__main__\\Z")
        warnings._processoptions(filter(None, os.environ.get("PYTHONWARNINGS", "").split(",")))
        yield


@contextlib.contextmanager
def fresh_exit_handlers() -> Iterator[None]:
    handlers: list[tuple[Callable[..., object], tuple, dict]] = []

    def register(handler: Callable[..., object], *args: object, **options: object) -> Callable[..., object]:
        handlers.append((handler, args, options))
        return handler

    def unregister(handler: Callable[..., object]) -> None:
        handlers[:] = [entry for entry in handlers if entry[0] != handler]

    with swapped(atexit, register=register, unregister=unregister):
        yield
    for handler, args, options in reversed(handlers):
        try:
            handler(*args, **options)
        except Exception:
            traceback.print_exc()


@contextlib.contextmanager
def standard_streams(descriptors: list[int | None]) -> Iterator[None]:
    """Redirects the descriptors themselves, so that `os.write(1, ...)` lands in the right place too."""
    saved = [os.dup(number) for number in range(3)]
    sources = [None if source is None else os.dup(source) for source in descriptors]
    for number, source in enumerate(sources):
        if source is not None:
            os.dup2(source, number)
            os.close(source)
    encoding, _, errors = os.environ.get("PYTHONIOENCODING", "").partition(":")
    streams = [
        open(number, mode, 1, encoding or "utf-8", "backslashreplace" if number == 2 else errors or None, closefd=False)
        for number, mode in enumerate("rww")
    ]
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = streams
    try:
        yield
    finally:
        for number, stream in enumerate(streams):
            if number > 0 and not stream.closed:
                stream.flush()
            os.dup2(saved[number], number)
            os.close(saved[number])


@contextlib.contextmanager
def as_new_process(folder: str, environment: Mapping[str, str], descriptors: list[int | None]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        stack.enter_context(threads.as_only_thread())
        stack.enter_context(contextlib.chdir(folder))
        stack.enter_context(swapped(sys, **{name: getattr(sys, name) for name in SAVED_OF_SYS}))
        stack.enter_context(swapped(os, _exit=os._exit))
        stack.callback(os.environ.update, dict(os.environ))
        stack.callback(os.environ.clear)
        stack.callback(random.setstate, random.getstate())
        os.environ.clear()
        os.environ.update(environment)
        random.seed()
        stack.callback(time_zones.set_zone, time_zones.current)
        time_zones.tzset()
        extra_path = [os.path.abspath(entry) for entry in environment.get("PYTHONPATH", "").split(":") if entry]
        sys.path, sys.meta_path = [*extra_path, *LIBRARY_PATH], [*EXTRA_FINDERS, *sys.meta_path]
        sys.path_hooks = [*sys.path_hooks]
        for part in (standard_streams(descriptors), fresh_warnings(), fresh_modules(), fresh_logging(), own_builtins()):
            stack.enter_context(part)
        stack.enter_context(fresh_exit_handlers())
        stack.callback(threads.end_others)
        yield


@contextlib.contextmanager
def quietly(path: list[str]) -> Iterator[None]:
    """For the project's code that a build runs. It has no input or output, and its imports are forgotten."""
    with open(os.devnull, "r+b") as nowhere, as_new_process(PROJECT, dict(os.environ), [nowhere.fileno()] * 3):
        sys.path[:0] = path
        yield


PRINT_WARNING = warnings._showwarnmsg_impl
