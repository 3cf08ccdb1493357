"""Runs pytest on CPython with no network, and writes each test's outcome as JSON: native_outcomes.py FILE.

It shares no code with the sandbox's reporter, so that a fault in that one cannot hide.
"""

import json
import os
import socket
import sys
from pathlib import Path
from typing import NoReturn

import pytest

RANK = ["passed", "skipped", "failed"]
outcomes: dict[str, str] = {}


def no_network(*_args: object) -> NoReturn:
    raise socket.gaierror(socket.EAI_AGAIN, "The network is switched off")


class Recorder:
    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            outcomes[report.nodeid] = report.outcome

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # A subtest that is skipped leaves its test as it is.
        if report.skipped and type(report) is not pytest.TestReport:
            return
        outcomes[report.nodeid] = max(outcomes.get(report.nodeid, "passed"), report.outcome, key=RANK.index)


if __name__ == "__main__":
    result = Path(sys.argv.pop())
    socket.getaddrinfo = socket.gethostbyname = socket.socket.connect = no_network
    sys.path[0] = os.getcwd()
    pytest.main(["--continue-on-collection-errors", "-q"], plugins=[Recorder()])
    result.write_text(json.dumps(outcomes))
