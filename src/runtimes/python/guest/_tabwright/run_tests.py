"""Runs the project's tests as `python -m pytest --continue-on-collection-errors` would."""

import contextlib
import gc
import importlib
import io
import os
import sys
import threading
import time

import _pytest.config

from _tabwright import PROJECT, JobCrashed, Notify, acceptance
from _tabwright.launch import Deadlock, stop_executors
from _tabwright.preload import yield_to_project
from _tabwright.proof import Proof
from _tabwright.pytest_shortcuts import take_shortcuts
from _tabwright.reporter import Reporter, tidy
from _tabwright.unseen import conceal

ARGUMENTS = ["--continue-on-collection-errors", "--tb=short", "--color=no", f"--rootdir={PROJECT}"]
OK, TESTS_FAILED, NO_TESTS = 0, 1, 5
THREADS_SECONDS = 5

take_shortcuts()
# `import unittest` alone must not be enough for `unittest.mock.patch`.
conceal(["unittest.mock"])

# pytest's first step registers its own plugins and reads nothing of the project, so it is taken ahead of time.
reporter = Reporter()
plugins = [reporter, Proof(reporter), acceptance]
sys.argv = ["pytest"]
get_config = _pytest.config.get_config
prepared = get_config(ARGUMENTS, plugins)


def use_prepared(*_args: object, **_options: object) -> _pytest.config.Config:
    _pytest.config.get_config = get_config
    return prepared


def exit_at_once(code: int) -> None:
    raise KeyboardInterrupt(f"os._exit({code}) was called")


def wait_for_threads() -> None:
    """Natively pytest would print its result, and then never exit."""
    deadline = time.monotonic() + THREADS_SECONDS
    with contextlib.suppress(Deadlock):
        stop_executors()
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.main_thread():
            thread.join(max(deadline - time.monotonic(), 0))
            if thread.is_alive():
                raise JobCrashed(
                    f"The tests left the thread {thread.name} running, so pytest would not exit. "
                    "Stop it, or start it with daemon=True"
                )


def main(notify: Notify, paths: list[str]) -> None:
    sys.path[0] = PROJECT
    os._exit = exit_at_once
    if not yield_to_project():
        _pytest.config.get_config = use_prepared
    reporter.notify = notify
    # Rewriting assertions makes many objects and no garbage. The reporter switches this back before any test runs.
    gc.disable()
    errors = io.StringIO()
    # Absolute, so that no name is taken for an option.
    selected = [f"{PROJECT}/{path}" for path in paths]
    try:
        with contextlib.redirect_stderr(errors):
            status = importlib.import_module("pytest").main([*ARGUMENTS, *selected], plugins=plugins)
    except (Exception, SystemExit) as error:
        raise JobCrashed(tidy(f"pytest stopped with {error!r}")) from error

    if status not in (OK, TESTS_FAILED, NO_TESTS):
        raise JobCrashed(tidy(f"pytest stopped early: {reporter.interruption or errors.getvalue().strip()[-1500:]}"))
    notify({"running": None})
    if reporter.has_failure:
        return
    # pytest.exit(returncode=0) and --collect-only both leave tests unrun and still report success.
    if reporter.interruption or reporter.unfinished:
        raise JobCrashed(
            f"pytest stopped with {len(reporter.unfinished)} tests not run. {reporter.interruption}".strip()
        )
    if status == TESTS_FAILED:
        raise JobCrashed("pytest reported a failure that belongs to no test")
    wait_for_threads()
