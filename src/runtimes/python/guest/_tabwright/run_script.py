"""Runs one of the project's files as `python FILE ARGS` would."""

import atexit
import os
import sys

from _tabwright import PROJECT, Notify
from _tabwright.launch import launch
from _tabwright.preload import yield_to_project


def main(_notify: Notify, path: str, args: list[str]) -> int:
    os.chdir(PROJECT)
    del sys.path[0]
    sys.stdout.reconfigure(line_buffering=True)
    yield_to_project()
    try:
        return launch([f"./{path}" if path.startswith("-") else path, *args])
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
