"""Reads a command line as the arguments for `python`. Nothing else can be run here."""

import errno
import os
import re
import shlex
from pathlib import Path

PYTHON = re.compile(r"python[\d.]*")
SCRIPTS = {"pytest", "flask", "coverage"}


def split_shell(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", command)
    if re.search(r"[|&;<>()$`*\n]", unquoted):
        raise OSError(errno.ENOTSUP, "There is no shell in this browser runtime; run one Python command at a time")
    return list(lexer)


def python_arguments(command: object, shell: bool, folder: str) -> list[str]:
    words = [os.fsdecode(word) for word in ([command] if isinstance(command, str | bytes | os.PathLike) else command)]
    program, *rest = split_shell(words[0]) if shell else words
    name, script = os.path.basename(program), Path(folder, program)
    if PYTHON.fullmatch(name):
        return rest
    if program in SCRIPTS:
        return ["-m", program, *rest]
    if "/" in program and script.is_file() and re.match(rb"#!.*python", script.read_bytes()):
        return [program, *rest]
    raise FileNotFoundError(errno.ENOENT, "Only Python programs can be run in this browser runtime", program)
