"""Parses the part of the POSIX shell's language that shell.py runs. Anything else is refused before it runs."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from _tabwright.cpython.command import unsupported

KEYWORDS = {"if", "for", "while", "until", "case", "function", "{", "[[", "!"}
BLANK = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
OPERATOR = re.compile(r"&&|\|\||[;|\n]")
REDIRECTION = re.compile(r"([012]?)(>>|>&|>|<(?![<&>]))")
PARAMETER = re.compile(r"\$(?:([A-Za-z_]\w*|[\d@*#?])|\{(\w+(?::?-[^}$`'\"\\~]*)?|[@*#?])\})", re.ASCII)
BARE_TEXT = re.compile(r"[^ \t\n;&|<>()'\"\\$`]+|\$(?![({$!'-])")
QUOTED_TEXT = re.compile(r'[^"\\$`]+|\\(?![$`"\\\n])|\$(?![\w({$!@*#?-])')
SINGLY_QUOTED = re.compile(r"'([^']*)'")
BACKQUOTED = re.compile(r"`([^`\\]*)`")
ESCAPED = re.compile(r"\\(?:\n|(.))")


class Part(NamedTuple):
    kind: Literal["text", "parameter", "command"]
    value: "str | Script"
    is_quoted: bool


Word = list[Part]


@dataclass
class Command:
    words: list[Word] = field(default_factory=list)
    redirections: list[tuple[int, str, Word]] = field(default_factory=list)


# Each pipeline, with the operator that comes before it.
Script = list[tuple[str, list[Command]]]


class Parser:
    def __init__(self, source: str) -> None:
        self.source, self.position = source, 0

    def take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.source, self.position)
        if found:
            self.position = found.end()
        return found

    def refusal(self) -> OSError:
        return unsupported(f"The shell syntax in {self.source[max(self.position - 20, 0) :][:60]!r}")

    def special(self, is_quoted: bool) -> list[Part] | None:
        if found := self.take(ESCAPED):
            return [Part("text", found[1], True)] if found[1] else []
        if found := self.take(PARAMETER):
            return [Part("parameter", found[1] or found[2], is_quoted)]
        if found := self.take(BACKQUOTED):
            return [Part("command", parse(found[1]), is_quoted)]
        if self.take(r"\$\((?!\()"):
            return [Part("command", self.script(r"\)"), is_quoted)]
        return None

    def doubly_quoted(self) -> Word:
        parts: Word = []
        while not self.take('"'):
            found = self.take(QUOTED_TEXT)
            more = [Part("text", found[0], True)] if found else self.special(is_quoted=True)
            if more is None:
                raise self.refusal()
            parts += more
        return parts or [Part("text", "", True)]

    def word(self) -> Word:
        parts: Word = []
        while True:
            if (more := self.special(is_quoted=False)) is not None:
                parts += more
            elif found := self.take(BARE_TEXT):
                parts.append(Part("text", found[0], False))
            elif found := self.take(SINGLY_QUOTED):
                parts.append(Part("text", found[1], True))
            elif self.take('"'):
                parts += self.doubly_quoted()
            else:
                return parts

    def command(self) -> Command | None:
        command = Command()
        while True:
            self.take(BLANK)
            redirection = self.take(REDIRECTION)
            self.take(r"[ \t]*")
            word = self.word()
            if not word and not redirection:
                return command if command.words or command.redirections else None
            if not word or (not command.words and word in ([("text", each, False)] for each in KEYWORDS)):
                raise self.refusal()
            if redirection:
                command.redirections.append((int(redirection[1] or redirection[2] != "<"), redirection[2], word))
            else:
                command.words.append(word)

    def script(self, end: str) -> Script:
        script: Script = []
        operator = ";"
        while True:
            command = self.command()
            if command and operator == "|":
                script[-1][1].append(command)
            elif command:
                script.append((operator, [command]))
            if (command or operator == ";") and self.take(end):
                return script
            if not (found := self.take(OPERATOR if command else "\n")):
                raise self.refusal()
            if command:
                operator = found[0].replace("\n", ";")


def parse(source: str) -> Script:
    return Parser(source).script(r"\Z")
