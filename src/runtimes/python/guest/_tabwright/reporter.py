"""A pytest plugin that sends each result to the page as soon as it is known."""

import gc
import re
from typing import TYPE_CHECKING

from _tabwright import PROJECT, Notify, editable

if TYPE_CHECKING:
    import pytest

MAX_MESSAGE = 300
MAX_DETAIL = 3000
MAX_CAPTURED = 500

FRAME = re.compile(r'^(?:([^\s:]+\.py):(\d+):|E? *File "([^"]+)", line (\d+))', re.MULTILINE)
# Frames inside pytest, importlib and libraries, with the source lines under them.
LIBRARY_FRAME = re.compile(r"^(?:\.\./|/)?(?:lib/python|<frozen)[^\n]*\n(?:    [^\n]*\n)*", re.MULTILINE)
CARETS = re.compile(r"^ +[~^]+\n", re.MULTILINE)
ADDRESS = re.compile(r"(?: at |(?<=\.\.\.)[at ]*)0x[0-9a-f]+")


def tidy(text: str) -> str:
    """Drops what differs from run to run or says nothing, so that the same failure reads the same."""
    return ADDRESS.sub("", text.replace(f"{PROJECT}/", ""))


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 3]}\n[...]\n{text[-limit * 2 // 3 :]}"


def describe_failure(report: "pytest.TestReport | pytest.CollectReport", path: str) -> dict[str, object]:
    trace = tidy(shortened(report.longreprtext, 50 * MAX_DETAIL))
    trace = re.sub(r"\AImportError while importing test module.*\nHint: .*\nTraceback:\n", "", trace)
    trace = CARETS.sub("", LIBRARY_FRAME.sub("", trace))
    crash = getattr(report.longrepr, "reprcrash", None)
    raised = re.findall(r"^E +(\S.*)", trace, re.MULTILINE)
    message = tidy(crash.message[: 2 * MAX_MESSAGE]) if crash else next(iter(raised[-1:]), trace.strip())
    if crash and crash.message.lstrip().startswith("File ") and raised:
        message = raised[-1]
    captured = "".join(f"\n{title}:\n{shortened(text, MAX_CAPTURED)}" for title, text in report.sections)
    if "No module named" in trace or "PackageNotFoundError" in trace:
        captured += "".join(f"\n{problem}" for problem in editable.problems)
    failure: dict[str, object] = {
        "outcome": "failed",
        "message": message.partition("\n")[0][:MAX_MESSAGE],
        "detail": shortened(trace + captured, MAX_DETAIL).strip(),
    }
    frames = [(short or quoted, int(line or quoted_line)) for short, line, quoted, quoted_line in FRAME.findall(trace)]
    in_project = [frame for frame in frames if not frame[0].startswith(("/", "<", ".."))]
    for frame_path, line in ([frame for frame in in_project if frame[0] == path] or in_project)[-1:]:
        failure |= {"path": frame_path, "line": line}
    return failure


def skip_reason(report: "pytest.TestReport | pytest.CollectReport") -> str:
    is_located = isinstance(report.longrepr, tuple)
    return str(report.longrepr[2] if is_located else f"Expected to fail {getattr(report, 'wasxfail', '')}").strip()


class Reporter:
    notify: Notify

    def __init__(self) -> None:
        self.place: dict[str, object] = {}
        self.result: dict[str, object] = {}
        self.unfinished: set[str] = set()
        self.has_failure = False
        self.interruption = ""
        self.call: pytest.CallInfo[None] | None = None

    def enter(self, node_id: str, line: int | None) -> None:
        self.place = {"id": node_id, "path": node_id.partition("::")[0], "line": line}
        self.notify({"running": self.place})

    def pytest_collectstart(self, collector: "pytest.Collector") -> None:
        if collector.nodeid.endswith(".py"):
            self.enter(collector.nodeid, None)

    def pytest_collectreport(self, report: "pytest.CollectReport") -> None:
        path = report.nodeid.partition("::")[0]
        place = {"id": report.nodeid or ".", "path": path, "line": None}
        if report.failed:
            self.has_failure = True
            self.notify({"result": place | describe_failure(report, path)})
        elif report.skipped:
            self.notify({"result": place | {"outcome": "skipped", "message": skip_reason(report)}})

    def pytest_collection_finish(self, session: "pytest.Session") -> None:
        gc.enable()
        self.unfinished = {item.nodeid for item in session.items}

    def pytest_runtest_logstart(self, nodeid: str, location: tuple[str, int | None, str]) -> None:
        self.result = {}
        self.enter(nodeid, None if location[1] is None else location[1] + 1)

    def pytest_runtest_makereport(self, call: "pytest.CallInfo[None]") -> None:
        self.call = call

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        """Set-up, call, subtests and teardown each report. One failure among them fails the test."""
        if self.result.get("outcome") == "failed":
            return
        if report.failed:
            self.has_failure = True
            self.result = describe_failure(report, str(self.place["path"]))
        elif report.skipped:
            self.result = {"outcome": "skipped", "message": skip_reason(report)}
        elif self.call and self.call.when == report.when and self.call.excinfo:
            self.has_failure = True
            raised = tidy(self.call.excinfo.exconly()).partition("\n")[0][:MAX_MESSAGE]
            self.result = {"outcome": "failed", "message": f"A hook reported it as passed, though it raised {raised}"}
        elif report.when == "call":
            self.result = {"outcome": "passed"}

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        if self.result:
            self.unfinished.discard(nodeid)
            self.notify({"result": self.place | self.result})

    def pytest_keyboard_interrupt(self, excinfo: "pytest.ExceptionInfo[BaseException]") -> None:
        self.interruption = excinfo.exconly()

    def pytest_internalerror(self, excinfo: "pytest.ExceptionInfo[BaseException]") -> None:
        self.interruption = excinfo.exconly()
