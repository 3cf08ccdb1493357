"""Runs one of the project's files as `python FILE ARGS` would."""

import atexit
import os
import runpy
import sys
import traceback

from _tabwright import PROJECT, Notify
from _tabwright.preload import yield_to_project


def exit_at_once(code: int) -> None:
    raise SystemExit(code)


def run(path: str) -> int:
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0


def main(_notify: Notify, path: str, args: list[str]) -> int:
    os.chdir(PROJECT)
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    sys.argv = [path, *args]
    os._exit = exit_at_once
    sys.stdout.reconfigure(line_buffering=True)
    yield_to_project()
    try:
        return run(path)
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
