"""A pytest plugin that tells how each test of a trial ends, and which probes it runs."""

import gc
from collections.abc import Generator

import pytest

from _tabwright import PROJECT, Notify, probes


def innermost_path(excinfo: pytest.ExceptionInfo[BaseException] | None) -> str | None:
    path, trace = None, excinfo and excinfo.tb
    while trace:
        if (name := trace.tb_frame.f_code.co_filename).startswith(f"{PROJECT}/"):
            path = name.removeprefix(f"{PROJECT}/")
        trace = trace.tb_next
    return path


class Watcher:
    def __init__(self, notify: Notify, tests: list[str] | None, max_turns: int) -> None:
        self.notify = notify
        self.wanted = None if tests is None else set(tests)
        self.max_turns = max_turns
        self.result: dict[str, object] = {}
        self.current = ""
        self.path: str | None = None
        self.reached: set[int] = set()
        self.turns = 0
        probes.listen(self.on_probe)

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
