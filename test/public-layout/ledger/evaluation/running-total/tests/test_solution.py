import os
import subprocess
import sys
from pathlib import Path

import pytest

WORKSPACE = Path(os.environ.get("LDB_PROJECT", "/workspace"))
PYTHON = os.environ.get("LDB_EXAMPLE_PYTHON", "/workspace/.venv/bin/python")


def run(*args, stdin="", timeout=60, **env):
    command = [PYTHON, str(WORKSPACE / "total.py"), *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=timeout, env=os.environ | env)


def test_the_interpreter_is_a_file():
    assert Path(PYTHON).is_file()


@pytest.mark.parametrize(("given", "totals"), [("", []), ("5\n", ["5"]), ("5\n-7\n", ["5", "-2"])])
def test_totals(given, totals):
    assert run("-", stdin=given).stdout.split() == totals


def test_as_a_module_on_the_starter_file():
    command = [sys.executable, "-m", "total", "sample.txt"]
    assert subprocess.run(command, cwd=WORKSPACE, capture_output=True, check=True).stdout == b"1\n3\n6\n"


def test_blank_lines():
    assert run("-", stdin="1\n\n1\n", timeout=3).stdout == "1\n2\n"


def test_start_from_the_environment():
    assert run("-", stdin="1\n", TOTAL_START="10").stdout == "11\n"


def test_out(tmp_path):
    run("-", "--out", tmp_path / "totals.txt", stdin="4\n")
    assert (tmp_path / "totals.txt").read_text() == "4\n"


def test_a_bad_line():
    ended = run("-", stdin="1\nten\n")
    assert (ended.returncode, "line 2" in ended.stderr) == (2, True)


@pytest.mark.skip(reason="counts for nothing")
def test_skipped():
    pass
