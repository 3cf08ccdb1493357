"""The small programs that tests start. An option that is not imitated is an error for whoever started the program."""

import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from _tabwright.cpython.command import unsupported

ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\\": "\\"}


def say(text: str) -> int:
    sys.stdout.buffer.write(os.fsencode(text))
    return 0


def unescaped(text: str) -> str:
    if re.search(r"\\[\dcex]", text.replace("\\\\", "")):
        raise unsupported(f"An escape in {text!r}")
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[0]), text)


def operands(program: str, arguments: list[str]) -> list[str]:
    for argument in arguments:
        if argument.startswith("-") and argument != "-":
            raise unsupported(f"{program} {argument}")
    return arguments


def cat(arguments: list[str]) -> int:
    code = 0
    for path in operands("cat", arguments) or ["-"]:
        try:
            sys.stdout.buffer.write(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
        except OSError as error:
            print(f"cat: {path}: {error.strerror}", file=sys.stderr)
            code = 1
    return code


def echo(arguments: list[str]) -> int:
    flags = ""
    while arguments and re.fullmatch("-[ne]+", arguments[0]):
        flags, arguments = flags + arguments[0], arguments[1:]
    text = " ".join(arguments)
    return say((unescaped(text) if "e" in flags else text) + ("" if "n" in flags else "\n"))


def printenv(arguments: list[str]) -> int:
    if not operands("printenv", arguments):
        return say("".join(f"{name}={value}\n" for name, value in os.environ.items()))
    say("".join(f"{os.environ[name]}\n" for name in arguments if name in os.environ))
    return int(any(name not in os.environ for name in arguments))


def env(arguments: list[str]) -> int:
    from _tabwright.cpython.children import Popen

    environment = dict(os.environ)
    while arguments and re.match("-|[^=]+=", arguments[0]):
        first, *arguments = arguments
        if first in ("-", "-i"):
            environment.clear()
        elif first == "-u" and arguments:
            environment.pop(arguments.pop(0), None)
        else:
            name, _, value = operands("env", [first])[0].partition("=")
            environment[name] = value
    return Popen(arguments or ["/usr/bin/printenv"], env=environment).wait()


def printf(arguments: list[str]) -> int:
    template, *values = operands("printf", arguments[:1] or ["-h"]) + arguments[1:]

    def fill(field: re.Match[str]) -> str:
        if field[0] == "%%":
            return "%"
        value = values.pop(0) if values else ""
        if field[1] == "s":
            return field[0] % value
        if field[1] == "d" and re.fullmatch(r"(-?[1-9]\d*|0)?", value):
            return field[0] % int(value or 0)
        raise unsupported(f"printf {field[0]} of {value!r}")

    # The template is used again while it takes values.
    while True:
        unused = len(values)
        say(re.sub(r"%[-\d.]*(.?)", fill, unescaped(template)))
        if len(values) in (0, unused):
            return 0


def pwd(arguments: list[str]) -> int:
    operands("pwd", arguments)
    return say(f"{os.getcwd()}\n")


def sh(arguments: list[str]) -> int:
    from _tabwright.cpython.shell import main

    return main(arguments)


def sleep(arguments: list[str]) -> int:
    if len(arguments) != 1 or not re.fullmatch(r"\d*\.?\d+", arguments[0]):
        raise unsupported(f"sleep {' '.join(arguments)}")
    time.sleep(float(arguments[0]))
    return 0


PROGRAMS: dict[str, Callable[[list[str]], int]] = {
    **{program.__name__: program for program in (cat, echo, env, printenv, printf, pwd, sh, sleep)},
    "true": lambda _arguments: 0,
    "false": lambda _arguments: 1,
}


def run(name: str, arguments: list[str]) -> int:
    return PROGRAMS[name](arguments)
