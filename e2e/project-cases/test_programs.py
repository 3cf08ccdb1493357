"""Children and time zones. These must pass both in the sandbox and on Linux, where `sh` is dash."""

import datetime
import fcntl
import os
import shutil
import subprocess
import sys
import time

import pytest


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    return done.returncode, done.stdout


@pytest.mark.parametrize(
    ("script", "code", "output"),
    [
        ("echo a  'b  c' \"d $1\" \\$2 # no", 0, "a b  c d one two $2\n"),
        ('printf "%s|" $1 "$1" "$@" "" $NONE "${NONE:-x y}" $#', 0, "one|two|one two|one two|three||x y|2|"),
        ("A=1; B=$A printenv B; printenv A || echo $?; export A C=$1; printenv A C", 0, "1\n1\n1\none two\n"),
        ("false && echo no || echo yes; exit 3; echo never", 3, "yes\n"),
        ("echo a > f; echo b >> f; cat < f | cat; cat none 2>/dev/null", 1, "a\nb\n"),
        ("echo 1 > b.x; echo 2 > a.x; echo *.x '*.x' *.y", 0, "a.x b.x *.x *.y\n"),
        ('X=$(echo "a  b"; exit 4); echo $? "$X" `echo c`', 0, "4 a  b c\n"),
        ("eval \"V='it'\\\"'\\\"'s'\nW=2\" && echo $V$W", 0, "it's2\n"),
        ("set -e; false || true; echo on; false; echo off", 1, "on\n"),
        ("cd / && pwd; cd none 2>/dev/null", 2, "/\n"),
        ("HOME=/h; echo ~/a '~' >&2; echo ~/a '~'; exec env -i Z=9 /usr/bin/printenv; echo never", 0, "/h/a ~\nZ=9\n"),
        ("python3 -c 'print(2)' |\n python3 -c 'print(int(input()) * 2); exit(5)'", 5, "4\n"),
    ],
)
def test_the_shell(script, code, output, tmp_path):
    assert run("sh", "-c", script, "sh", "one two", "three", cwd=tmp_path) == (code, output)


def test_a_program_is_found_on_the_childs_path_if_it_may_be_run(tmp_path):
    assert shutil.which("cat") and os.access(sys.executable, os.X_OK)
    tool = tmp_path / "tool"
    tool.write_text('#!/bin/sh\necho "$1"\n')
    with pytest.raises(FileNotFoundError):
        run("tool")
    with pytest.raises(PermissionError):
        run("tool", env={"PATH": str(tmp_path)})
    tool.chmod(0o755)
    assert run("tool", "a b", env={"PATH": str(tmp_path)}) == (0, "a b\n")


def test_a_child_has_builtins_of_its_own():
    assert run(sys.executable, "-c", "import builtins; builtins.__import__ = builtins.left = None") == (0, "")
    assert not hasattr(__import__("builtins"), "left")


def test_exec_replaces_a_child():
    program = "import os; os.execvpe('printenv', ['printenv', 'A', 'B'], {'A': 'x'}); print('after')"
    assert run(sys.executable, "-c", program) == (1, "x\n")


@pytest.mark.filterwarnings("error")
def test_a_child_takes_its_warnings_encoding_and_zone_from_its_own_environment():
    program = "import time, warnings; warnings.warn('w'); print(ascii('é'), time.localtime(0).tm_hour)"
    before = time.localtime(0), time.tzname
    assert run(sys.executable, "-c", program, env={"TZ": "JST-9"}) == (0, "'\\xe9' 9\n")
    assert run(sys.executable, "-c", program, env={"PYTHONWARNINGS": "error"}) == (1, "")
    assert run(sys.executable, "-c", "print('\\xe9')", env={"PYTHONIOENCODING": "ascii"}) == (1, "")
    assert (time.localtime(0), time.tzname) == before


@pytest.fixture
def zone(monkeypatch):
    def set_zone(value):
        monkeypatch.setenv("TZ", value)
        time.tzset()

    before = time.strftime("%c %Z", time.localtime(0))
    yield set_zone
    monkeypatch.undo()
    time.tzset()
    assert time.strftime("%c %Z", time.localtime(0)) == before


@pytest.mark.parametrize("berlin", ["CET-1CEST,M3.5.0,M10.5.0/3", "Europe/Berlin", ":Europe/Berlin"])
def test_local_time_follows_tz(zone, berlin):
    zone(berlin)
    assert (time.tzname, time.timezone, time.altzone, time.daylight) == (("CET", "CEST"), -3600, -7200, 1)
    assert tuple(time.localtime(1_720_000_000)) == (2024, 7, 3, 11, 46, 40, 2, 185, 1)
    assert time.strftime("%H %Z %z", time.localtime(1_700_000_000)) == "23 CET +0100"
    assert time.ctime(1_720_000_000) == "Wed Jul  3 11:46:40 2024"
    twice = (2024, 10, 27, 2, 30, 0, 0, 0)
    assert [time.mktime((*twice, summer)) for summer in (1, 0)] == [1_729_989_000, 1_729_992_600]
    assert time.mktime((2024, 7, 3, 11, 46, 40, 0, 0, -1)) == 1_720_000_000
    assert time.mktime((2024, 7, 3, 11, 46, 40, 0, 0, 0)) == 1_720_003_600
    second = datetime.datetime.fromtimestamp(1_729_992_600)
    assert (second.hour, second.fold, second.timestamp()) == (2, 1, 1_729_992_600)
    far = datetime.datetime(3021, 7, 1, tzinfo=datetime.UTC).astimezone()
    assert (far.isoformat(), far.tzname()) == ("3021-07-01T02:00:00+02:00", "CEST")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("<+1245>-12:45<+1345>,M9.5.0/2:45,M4.1.0/3:45", "11:58 +1345 +1345"),
        ("America/St_Johns", "18:43 NST -0330"),
        ("AAA3BBB", "19:13 AAA -0300"),
        ("UTC", "22:13 UTC +0000"),
        ("UTC+2", "20:13 UTC -0200"),
        ("No/Such", "22:13  +0000"),
    ],
)
def test_other_zones(zone, value, expected):
    zone(value)
    assert datetime.datetime.fromtimestamp(1_700_000_000).astimezone().strftime("%H:%M %Z %z") == expected


def test_a_locked_file_keeps_others_out_until_it_is_closed(tmp_path):
    with open(tmp_path / "lock", "w") as first, open(tmp_path / "lock") as second:
        fcntl.flock(first, fcntl.LOCK_EX)
        with pytest.raises(BlockingIOError):
            fcntl.flock(second, fcntl.LOCK_SH | fcntl.LOCK_NB)
        first.close()
        fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
