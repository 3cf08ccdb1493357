"""Runs some of the project's tests as quickly as it can, and tells only how each ended."""

import ast
import contextlib
import gc
import importlib.machinery
import io
import os
import sys
import warnings
from pathlib import Path
from types import CodeType

import _pytest.config
import _pytest.nodes

from _tabwright import PROJECT, JobCrashed, Notify, acceptance, run_tests
from _tabwright.preload import yield_to_project
from _tabwright.watcher import Watcher

# An assertion needs no explanation here, so none is rewritten.
ARGUMENTS = [*run_tests.ARGUMENTS, "--assert=plain", "--no-header", "--no-summary", "-q"]
MAX_COMPILED_BYTES = 2_000_000

compiled: dict[tuple[str, bytes], CodeType] = {}


def prepare(_notify: Notify, sources: list[tuple[str, str]]) -> None:
    """Compiles ahead what every trial would. It runs none of the project's code."""
    room = MAX_COMPILED_BYTES
    for path, text in sources:
        source = text.encode()
        if (room := room - len(source)) < 0:
            break
        # One that warns is left for the tests to meet, since their settings may make that an error.
        with contextlib.suppress(SyntaxError, ValueError, Warning), warnings.catch_warnings(action="error"):
            compiled[f"{PROJECT}/{path}", source] = compile(source, f"{PROJECT}/{path}", "exec", dont_inherit=True)
    loader = importlib.machinery.SourceFileLoader
    to_code = loader.source_to_code

    def known_code(self: object, data: bytes | ast.AST, path: str, *rest: object, **options: int) -> CodeType:
        known = compiled.get((path, data)) if type(data) is bytes else None
        return known or to_code(self, data, path, *rest, **options)

    loader.source_to_code = known_code
    _pytest.nodes.Node._repr_failure_py = lambda *_args, **_options: "failed"
    gc.freeze()


def main(notify: Notify, paths: list[str], tests: list[str] | None, stops: bool, max_turns: int) -> None:
    sys.path[0] = PROJECT
    os._exit = run_tests.exit_at_once
    if not yield_to_project():
        _pytest.config.get_config = run_tests.use_prepared
    watcher = Watcher(notify, tests, max_turns)
    gc.disable()
    selected = [str(Path(PROJECT, path)) for path in paths]
    with contextlib.redirect_stderr(io.StringIO()):
        try:
            status = importlib.import_module("pytest").main(
                [*ARGUMENTS, f"--maxfail={int(stops)}", *selected], plugins=[watcher, acceptance]
            )
        except (Exception, SystemExit) as error:
            raise JobCrashed(repr(error)) from error
    if status not in (run_tests.OK, run_tests.TESTS_FAILED, run_tests.NO_TESTS):
        raise JobCrashed(f"pytest stopped with {status}")
