"""Does what the `python` command does with its arguments, in this interpreter."""

import builtins
import os
import pkgutil
import runpy
import sys
import threading
import traceback
import types

FLAGS_WITH_VALUE = {"-W", "-X"}


class Killed(BaseException):
    """Ends a program from outside. It is not the program's to report."""


class Deadlock(BaseException):
    """Raised where CPython would hang. It is no Exception, so that code which catches those does not pass by it."""


class ExitAtOnce(SystemExit):
    pass


def exit_at_once(code: int) -> None:
    raise ExitAtOnce(code)


def stop_executors() -> None:
    for stop_workers in reversed(threading._threading_atexits):
        stop_workers()


def join_threads() -> None:
    """As `threading._shutdown`, which would also wait for a parent's threads."""
    stop_executors()
    main = threading.main_thread()
    main._os_thread_handle._set_done()
    while left := [thread for thread in threading.enumerate() if not thread.daemon and thread.is_alive()]:
        left[0].join()


def run_source(source: str | bytes, name: str) -> None:
    exec(compile(source, name, "exec", dont_inherit=True), vars(sys.modules["__main__"]))


def start(arguments: list[str]) -> None:
    while arguments and arguments[0].startswith("-") and arguments[0] != "-" and arguments[0][:2] not in ("-c", "-m"):
        if arguments[0] in ("-V", "--version"):
            print("Python", sys.version.split()[0])
            return
        arguments = arguments[2 if arguments[0] in FLAGS_WITH_VALUE else 1 :]
    first, *rest = arguments or ["-"]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__builtins__ = builtins

    if first[:2] in ("-c", "-m"):
        target, *rest = [first[2:], *rest] if first[2:] else rest
        sys.argv = [first[:2], *rest]
        sys.path.insert(0, "" if first[:2] == "-c" else os.getcwd())
        return run_source(target, "<string>") if first[:2] == "-c" else runpy._run_module_as_main(target)
    sys.argv = [first, *rest]
    if first == "-":
        sys.path.insert(0, "")
        return run_source(sys.stdin.read(), "<stdin>")
    if not os.path.exists(first):
        print(
            f"python: can't open file {os.path.abspath(first)!r}: [Errno 2] No such file or directory", file=sys.stderr
        )
        raise SystemExit(2)
    if pkgutil.get_importer(first):
        sys.path.insert(0, os.path.abspath(first))
        return runpy._run_module_as_main("__main__", alter_argv=False)
    main.__file__ = os.path.abspath(first)
    sys.path.insert(0, os.path.dirname(main.__file__))
    with open(first, "rb") as script:
        source = script.read()
    return run_source(source, main.__file__)


def report(error: BaseException) -> int:
    """Returns the exit code of a program that ends with this."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) % 256
        print(error.code, file=sys.stderr)
        return 1
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    return 1


def launch(arguments: list[str]) -> int:
    """Returns the exit code. `sys.path` must not yet hold the program's own folder."""
    os._exit = exit_at_once
    code = 0
    for step in (lambda: start(arguments), join_threads):
        try:
            step()
        except Killed:
            raise
        except (ExitAtOnce, Deadlock) as error:
            return report(error)
        except BaseException as error:
            code = report(error)
    return code
