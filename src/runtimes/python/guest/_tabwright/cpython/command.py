"""Finds the program that a command names: Python, a script, or one of the few others that are imitated."""

import errno
import importlib
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from _tabwright import PROJECT
from _tabwright.launch import launch

PYTHON = re.compile(r"python[\d.]*")
SYSTEM_FOLDERS = ("/usr/bin", "/bin")
UTILITIES = ("cat", "echo", "env", "false", "printenv", "printf", "pwd", "sh", "sleep", "true")
PACKAGE_SCRIPTS = Path("/home/user/.cache/scripts")
SCRIPT = """#!/usr/bin/python
import sys
from {module} import {first}
sys.exit({function}())
"""

# Called in the child's folder and environment, it returns the exit code.
Program = Callable[[], int]


def unsupported(what: str) -> OSError:
    return OSError(errno.ENOTSUP, f"{what} is not available in this browser runtime")


def write_script(path: Path, entry_point: str) -> None:
    module, _, function = (part.strip() for part in entry_point.partition("[")[0].partition(":"))
    if not function:
        raise ValueError(f"the script {path.name} must name a function, as in package.module:main")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(SCRIPT.format(module=module, first=function.partition(".")[0], function=function))
    path.chmod(0o755)


def system_program(name: str, arguments: list[str]) -> Program | None:
    if PYTHON.fullmatch(name):
        return lambda: launch(arguments)
    if name in UTILITIES:
        run = importlib.import_module("_tabwright.cpython.utilities").run
        return lambda: run(name, arguments)
    for entry in importlib.import_module("importlib.metadata").entry_points(group="console_scripts", name=name):
        write_script(PACKAGE_SCRIPTS / name, entry.value)
        return lambda: launch([str(PACKAGE_SCRIPTS / name), *arguments])
    return None


def program_at(path: str, arguments: list[str], folder: str, environment: Mapping[str, str]) -> Program | None:
    file = Path(os.path.normpath(Path(folder, path)))
    if not file.is_file() or str(file.parent) in SYSTEM_FOLDERS:
        return system_program(file.name, arguments) if str(file.parent) in SYSTEM_FOLDERS else None
    # The project's files come without their modes.
    if not file.stat().st_mode & 0o111 and not file.is_relative_to(PROJECT):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    if first_line := re.match(rb"#![ \t]*(\S+)[ \t]*([^\r\n]*)", file.read_bytes()):
        interpreter = [os.fsdecode(word.strip()) for word in first_line.groups() if word]
        return find_program([*interpreter, path, *arguments], folder, environment)
    if PYTHON.fullmatch(file.name):
        return lambda: launch(arguments)
    raise OSError(errno.ENOEXEC, "Only a script that starts with #! can be run in this browser runtime", path)


def find_program(words: list[str], folder: str, environment: Mapping[str, str]) -> Program:
    name, *arguments = words
    refusal: OSError | None = None
    for place in [""] if "/" in name else environment.get("PATH", os.defpath).split(":"):
        try:
            if program := program_at(os.path.join(place, name), arguments, folder, environment):
                return program
        except PermissionError as error:
            refusal = error
    raise refusal or FileNotFoundError(errno.ENOENT, "There is no such program in this browser runtime", name)
