"""Runs the project's tests as `python -m pytest --continue-on-collection-errors` would."""

import contextlib
import importlib
import io
import os
import sys

from _pytest.config import default_plugins

from _tabwright import PROJECT, JobCrashed, Notify
from _tabwright.preload import yield_to_project
from _tabwright.reporter import Reporter, tidy

ARGUMENTS = ["--continue-on-collection-errors", "--tb=short", "--color=no", f"--rootdir={PROJECT}"]
OK, TESTS_FAILED, NO_TESTS = 0, 1, 5

for plugin in default_plugins:
    importlib.import_module(f"_pytest.{plugin}")
for lazily_imported in ("pytest", "pdb", "unittest.mock", "importlib.metadata", "_pytest._argcomplete"):
    importlib.import_module(lazily_imported)


def exit_at_once(code: int) -> None:
    raise KeyboardInterrupt(f"os._exit({code}) was called")


def main(notify: Notify) -> None:
    os.chdir(PROJECT)
    sys.path[0] = PROJECT
    sys.argv = ["pytest"]
    os._exit = exit_at_once
    yield_to_project()
    reporter = Reporter(notify)
    errors = io.StringIO()
    try:
        with contextlib.redirect_stderr(errors):
            status = importlib.import_module("pytest").main(ARGUMENTS, plugins=[reporter])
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
