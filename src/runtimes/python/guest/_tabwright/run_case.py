"""Runs a solution once, as a child in a folder of its own, and reports what it left."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

from _tabwright import PROJECT, Notify
from _tabwright.preload import yield_to_project


def start_of(file: IO[bytes], length: int) -> str:
    file.seek(0)
    return file.read(length).decode(errors="replace")


def read_back(path: Path, length: int) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return start_of(file, length)


def main(
    _notify: Notify,
    entry: str,
    args: list[str],
    stdin: str,
    env: dict[str, str],
    files: dict[str, str],
    wanted: list[str],
    longest: int,
) -> dict[str, object]:
    yield_to_project()
    folder = Path(tempfile.mkdtemp())
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        command = [sys.executable, f"{PROJECT}/{entry}", *args]
        child = subprocess.run(
            command, input=stdin.encode(), stdout=stdout, stderr=stderr, cwd=folder, env=os.environ | env
        )
        return {
            "stdout": start_of(stdout, longest),
            "stderr": start_of(stderr, longest),
            "exitCode": child.returncode,
            "files": [read_back(folder / name, longest) for name in wanted],
        }
