"""A small `sh`, which follows dash: lists, pipes, redirections, quoting, variables, `$(...)` and wildcards."""

import contextlib
import copy
import glob
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from _tabwright.cpython.children import Popen
from _tabwright.cpython.command import unsupported
from _tabwright.cpython.shell_syntax import Command, Part, Script, Word, parse
from _tabwright.cpython.utilities import unescaped

ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=", re.ASCII)
MODES = {"<": "rb", ">": "wb", ">>": "ab"}
# The descriptors for input, output and errors.
Streams = list[int]


class Exit(Exception):
    pass


def is_assignment(word: Word) -> bool:
    return word[0].kind == "text" and not word[0].is_quoted and bool(ASSIGNMENT.match(word[0].value))


class Shell:
    def __init__(self, parameters: list[str]) -> None:
        self.parameters, self.folder, self.status, self.flags = parameters, os.getcwd(), 0, ""
        self.variables = {**os.environ, "PWD": self.folder, "IFS": " \t\n"}
        self.exported = {*os.environ, "PWD"}
        self.substitution_status = 0

    def fail(self, message: str, streams: Streams) -> int:
        os.write(streams[2], os.fsencode(f"{self.parameters[0]}: {message}\n"))
        return 2

    def exit(self, status: int) -> NoReturn:
        self.status = status
        raise Exit

    def parameter(self, expression: str, streams: Streams) -> str:
        name, operator, default = re.fullmatch(r"(\w+|.)(:?-)?(.*)", expression, re.DOTALL).groups()
        arguments = " ".join(self.parameters[1:])
        special = {"?": str(self.status), "#": str(len(self.parameters) - 1), "@": arguments, "*": arguments}
        value = (self.variables | special | {str(index): each for index, each in enumerate(self.parameters)}).get(name)
        if operator and (value is None or (operator == ":-" and not value)):
            return default
        if value is None and "u" in self.flags:
            self.exit(self.fail(f"{name}: parameter not set", streams))
        return value or ""

    def text(self, part: Part, streams: Streams) -> str:
        if part.kind != "command":
            return part.value if part.kind == "text" else self.parameter(part.value, streams)
        with tempfile.TemporaryFile() as output:
            self.substitution_status = copy.deepcopy(self).to_end(part.value, [streams[0], output.fileno(), streams[2]])
            output.seek(0)
            return os.fsdecode(output.read()).rstrip("\n")

    def with_home(self, word: Word) -> Word:
        kind, value, is_quoted = word[0]
        found = kind == "text" and not is_quoted and re.match(r"(\w+=|)~(?=/|$)", value)
        if not found or "HOME" not in self.variables or (found[1] and not is_assignment(word)):
            return word
        return [
            Part("text", found[1] + self.variables["HOME"], True),
            Part("text", value[found.end() :], False),
            *word[1:],
        ]

    def unsplit(self, word: Word, streams: Streams) -> str:
        return "".join(self.text(part, streams) for part in self.with_home(word))

    def fields(self, word: Word, streams: Streams) -> list[str]:
        """Splits what is not quoted at blanks, and matches its wildcards."""
        fields: list[list[tuple[str, bool]]] = [[]]
        for part in word if is_assignment(word) else self.with_home(word):
            if part == ("parameter", "@", True):
                pieces = self.parameters[1:]
            elif part.is_quoted or part.kind == "text":
                pieces = [self.text(part, streams)]
            elif self.variables.get("IFS", " \t\n") == " \t\n":
                pieces = re.split("[ \t\n]+", self.text(part, streams))
            else:
                raise unsupported("Splitting words by another IFS")
            for index, piece in enumerate(pieces):
                fields += [[]] * (index > 0)
                fields[-1] = fields[-1] + [(piece, part.is_quoted)] * bool(piece or part.is_quoted)
        words: list[str] = []
        for pieces in filter(None, fields):
            pattern = "".join(glob.escape(text) if is_quoted else text for text, is_quoted in pieces)
            is_wild = any(glob.has_magic(text) and not is_quoted for text, is_quoted in pieces)
            matches = sorted(glob.glob(pattern, root_dir=self.folder)) if is_wild else []
            words += matches or ["".join(text for text, _ in pieces)]
        return words

    def cd(self, arguments: list[str], streams: Streams) -> int:
        target = arguments[0] if arguments else self.variables.get("HOME", ".")
        if target.startswith("-"):
            raise unsupported(f"cd {target}")
        if not Path(self.folder, target).is_dir():
            return self.fail(f"cd: can't cd to {target}", streams)
        self.folder = self.variables["PWD"] = os.path.normpath(Path(self.folder, target))
        return 0

    def echo(self, arguments: list[str], streams: Streams) -> int:
        ends_line = arguments[:1] != ["-n"]
        os.write(streams[1], os.fsencode(unescaped(" ".join(arguments[not ends_line :])) + "\n" * ends_line))
        return 0

    def export(self, arguments: list[str], streams: Streams) -> int:
        for argument in arguments:
            name, has_value, value = argument.partition("=")
            if not ASSIGNMENT.fullmatch(f"{name}="):
                self.exit(self.fail(f"export: {name}: bad variable name", streams))
            self.variables |= {name: value} if has_value else {}
            self.exported.add(name)
        return 0

    def set(self, arguments: list[str], _streams: Streams) -> int:
        if not re.fullmatch("(-[eu]+ ?)+", " ".join(arguments)):
            raise unsupported(f"set {' '.join(arguments)}")
        self.flags += "".join(arguments)
        return 0

    def unset(self, arguments: list[str], _streams: Streams) -> int:
        self.variables = {name: value for name, value in self.variables.items() if name not in arguments}
        self.exported -= {*arguments}
        return 0

    def start(self, words: list[str], assigned: dict[str, str], streams: Streams) -> int:
        builtins: dict[str, Callable[[list[str], Streams], int]] = {
            **{each.__name__: each for each in (self.cd, self.echo, self.export, self.set, self.unset)},
            ":": lambda *_: 0,
            "eval": lambda rest, _: self.run(parse(" ".join(rest)), streams),
            "exit": lambda rest, _: self.exit(int(rest[0]) % 256 if rest else self.status),
        }
        name, *rest = words
        if name == "exec" and rest:
            self.exit(self.start(rest, assigned, streams))
        if name in builtins:
            self.variables |= assigned if name not in ("cd", "echo") else {}
            return builtins[name](rest, streams)
        environment = {name: value for name, value in self.variables.items() if name in self.exported} | assigned
        # The shell has these built in, so they need no PATH.
        program = f"/usr/bin/{name}" if name in ("printf", "pwd", "true", "false") else name
        code = Popen([program, *rest], -1, None, *streams, cwd=self.folder, env=environment).wait()
        return code if code >= 0 else 128 - code

    def command(self, command: Command, streams: Streams) -> int:
        count = next((index for index, word in enumerate(command.words) if not is_assignment(word)), len(command.words))
        self.substitution_status, words = 0, []
        for word in command.words[count:]:
            is_exported = words[:1] == ["export"] and is_assignment(word)
            words += [self.unsplit(word, streams)] if is_exported else self.fields(word, streams)
        streams, before, assigned = [*streams], dict(self.variables), {}
        for word in command.words[:count]:
            name, _, value = self.unsplit(word, streams).partition("=")
            self.variables[name] = assigned[name] = value
        with contextlib.ExitStack() as files:
            for number, operator, word in command.redirections:
                target = self.unsplit(word, streams)
                if operator == ">&" and target not in ("1", "2"):
                    raise unsupported(f">&{target}")
                try:
                    file = (
                        None
                        if operator == ">&"
                        else files.enter_context(Path(self.folder, target).open(MODES[operator]))
                    )
                except OSError as error:
                    return self.fail(f"cannot open {target}: {error.strerror}", streams)
                streams[number] = file.fileno() if file else streams[int(target)]
            if not words:
                return self.substitution_status
            self.variables = before
            return self.start(words, assigned, streams)

    def pipeline(self, commands: list[Command], streams: Streams) -> int:
        """Each command runs to its end, in a shell of its own, before the next reads what it wrote."""
        source, output, errors = streams
        with contextlib.ExitStack() as files:
            for command in commands[:-1]:
                pipe = files.enter_context(tempfile.TemporaryFile(buffering=0))
                copy.deepcopy(self).to_end([(";", [command])], [source, pipe.fileno(), errors])
                pipe.seek(0)
                source = pipe.fileno()
            return copy.deepcopy(self).to_end([(";", commands[-1:])], [source, output, errors])

    def run(self, script: Script, streams: Streams) -> int:
        for index, (operator, commands) in enumerate(script):
            if operator == ("||" if self.status == 0 else "&&"):
                continue
            self.status = self.pipeline(commands, streams) if commands[1:] else self.command(commands[0], streams)
            is_tested = index + 1 < len(script) and script[index + 1][0] != ";"
            if self.status and "e" in self.flags and not is_tested:
                raise Exit
        return self.status if script else 0

    def to_end(self, script: Script, streams: Streams) -> int:
        try:
            return self.run(script, streams)
        except Exit:
            return self.status


def main(arguments: list[str]) -> int:
    flags = ""
    while arguments and arguments[0].startswith("-"):
        if not re.fullmatch("-[ceu]+", arguments[0]):
            raise unsupported(f"sh {arguments[0]}")
        flags, arguments = flags + arguments[0], arguments[1:]
    if "c" in flags:
        source, *parameters = arguments
    else:
        source, parameters = os.fsdecode(Path(arguments[0]).read_bytes()) if arguments else sys.stdin.read(), arguments
    shell = Shell(parameters or ["/bin/sh"])
    shell.flags = flags
    return shell.to_end(parse(source), [0, 1, 2])
