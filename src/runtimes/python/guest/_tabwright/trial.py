"""Runs some of the project's tests as quickly as it can, and tells only how each ended."""

import ast
import contextlib
import gc
import importlib.machinery
import io
import os
import sys
import warnings
from collections.abc import Generator
from pathlib import Path
from types import CodeType

import _pytest.config
import _pytest.nodes
import pytest

from _tabwright import PROJECT, JobCrashed, Notify, acceptance, probes, run_tests
from _tabwright.preload import yield_to_project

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


def innermost_path(excinfo: pytest.ExceptionInfo[BaseException] | None) -> str | None:
    path, trace = None, excinfo and excinfo.tb
    while trace:
        if (name := trace.tb_frame.f_code.co_filename).startswith(f"{PROJECT}/"):
            path = name.removeprefix(f"{PROJECT}/")
        trace = trace.tb_next
    return path


class Watcher:
    notify: Notify
    wanted: set[str] | None = None

    def __init__(self) -> None:
        self.result: dict[str, object] = {}
        self.current = ""
        self.path: str | None = None
        self.reached: set[int] = set()
        self.turns = self.max_turns = 0

    def on_probe(self, probe: int) -> None:
        if probe != probes.LOOP:
            self.reached.add(probe)
            return
        self.turns += 1
        if self.turns == self.max_turns + 1:
            self.notify({"hangs": True})
        if self.turns > self.max_turns:
            pytest.fail("This loop does not end.")

    def tell_of_probes(self) -> None:
        if self.reached or self.turns:
            self.notify({"probes": list(self.reached), "turns": self.turns})
            self.reached, self.turns = set(), 0

    def enter(self, node_id: str) -> None:
        self.tell_of_probes()
        self.current = node_id
        self.notify({"running": {"id": node_id}})

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.notify({"result": {"id": report.nodeid.partition("::")[0] or ".", "outcome": "failed", "path": None}})

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        gc.enable()
        if self.wanted is not None:
            items[:] = [item for item in items if item.nodeid in self.wanted]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.result = {"id": nodeid, "outcome": "skipped", "path": None}
        self.enter(nodeid)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[object]) -> Generator[None, object, object]:
        """What a wider fixture does bears on tests that never run it."""
        if fixturedef.scope == "function":
            return (yield)
        test = self.current
        self.enter("")
        try:
            return (yield)
        finally:
            self.enter(test)

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        self.path = innermost_path(call.excinfo)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self.result["outcome"] == "failed":
            return
        if report.failed:
            self.result |= {"outcome": "failed", "path": self.path}
        elif report.when == "call" and report.passed:
            self.result["outcome"] = "passed"

    def pytest_runtest_logfinish(self) -> None:
        self.tell_of_probes()
        self.notify({"result": self.result})


watcher = Watcher()


def main(notify: Notify, paths: list[str], tests: list[str] | None, stops: bool, max_turns: int) -> None:
    sys.path[0] = PROJECT
    os._exit = run_tests.exit_at_once
    watcher.max_turns = max_turns
    probes.listen(watcher.on_probe)
    if not yield_to_project():
        _pytest.config.get_config = run_tests.use_prepared
    watcher.notify, watcher.wanted = notify, None if tests is None else set(tests)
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
