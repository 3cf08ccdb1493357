"""A pytest plugin that reports which code has worked, so that the linter's messages about it can be dropped."""

import sys
from types import CodeType
from unittest import mock

from _pytest.monkeypatch import MonkeyPatch

from _tabwright import PROJECT
from _tabwright.reached import TOOL, Recorder
from _tabwright.reporter import Reporter

PATCHING = (MonkeyPatch.setattr.__code__, mock._patch.__enter__.__code__)


def is_in_force(patcher: object) -> bool:
    return bool(patcher._setattr) if isinstance(patcher, MonkeyPatch) else hasattr(patcher, "temp_original")


class Proof:
    """A test proves nothing if it fails, or if it has put a stand-in where the linter saw the real thing."""

    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter
        self.recorder = Recorder()
        self.has_pass = False
        self.patchers: list[object] = []

    def on_patch(self, _code: CodeType, _offset: int) -> None:
        frame = sys._getframe(1)
        patcher = frame.f_locals["self"]
        # pytest and pytest-mock also patch, for ends of their own.
        if isinstance(patcher, MonkeyPatch):
            is_projects = frame.f_back.f_code.co_filename.startswith(f"{PROJECT}/")
        else:
            is_projects = not patcher.attribute.startswith("assert_")
        if is_projects:
            self.patchers.append(patcher)

    def settle(self, has_passed: bool) -> None:
        recorder = self.recorder
        (recorder.keep if has_passed and not self.patchers and not recorder.has_stub else recorder.forget)()
        recorder.has_stub = recorder.has_lasting_stub
        self.patchers = [each for each in self.patchers if is_in_force(each)]

    def pytest_load_initial_conftests(self) -> None:
        self.recorder.start()
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.PY_START, self.on_patch)
        for code in PATCHING:
            sys.monitoring.set_local_events(TOOL, code, sys.monitoring.events.PY_START)

    def pytest_collection_finish(self) -> None:
        self.settle(True)

    def pytest_runtest_logfinish(self) -> None:
        has_passed = self.reporter.result.get("outcome") == "passed"
        self.has_pass |= has_passed
        self.settle(has_passed)

    def pytest_sessionfinish(self) -> None:
        if self.has_pass:
            self.reporter.notify({"reached": self.recorder.by_file()})
