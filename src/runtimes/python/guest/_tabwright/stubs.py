"""Tells which modules an import is about to take from `sys.modules`, though no import put them there."""

import opcode
import os
import sys
from importlib.machinery import ModuleSpec
from types import FrameType

from _tabwright import PROJECT
from _tabwright.unseen import names_of

IMPORT_NAME = opcode.opmap["IMPORT_NAME"]


def arguments_up_to(instructions: bytes, offset: int, count: int) -> list[int]:
    """Of this instruction and those before it, latest first. `dis` would decode the whole module."""
    arguments = []
    for _ in range(count):
        parts = [instructions[offset + 1]]
        while (offset := offset - 2) >= 0 and instructions[offset] == opcode.EXTENDED_ARG:
            parts.append(instructions[offset + 1])
        arguments.append(int.from_bytes(parts, "little"))
    return arguments


def modules_wanted(frame: FrameType, offset: int) -> list[str]:
    code = frame.f_code
    name, members, level = arguments_up_to(code.co_code, offset, 3)
    package = str(frame.f_globals.get("__package__")).rsplit(".", level - 1)[0] if level else ""
    parts = f"{package}.{code.co_names[name]}".strip(".").split(".")
    path = [".".join(parts[: index + 1]) for index in range(len(parts))]
    return [*path, *(f"{path[-1]}.{member}" for member in code.co_consts[members] or ())]


def own_spec(name: str) -> ModuleSpec | None:
    spec = names_of(sys.modules[name]).get("__spec__")
    return spec if isinstance(spec, ModuleSpec) and spec.name == name else None


def is_stub(name: str) -> bool:
    # Only the import system gives a spec this attribute.
    return "_initializing" not in getattr(own_spec(name), "__dict__", ())


def hides_source(name: str) -> bool:
    """Whether this stub has taken the place of a module that the linter reads."""
    stems = [f"{os.path.abspath(folder)}/{name.replace('.', '/')}" for folder in sys.path]
    files = [stem + end for stem in stems if stem.startswith(f"{PROJECT}/") for end in (".py", "/__init__.py")]
    # The real one may have been loaded from its file by hand, or have put an object of its own in its place.
    if getattr(own_spec(name), "origin", None) in files or type(sys.modules[name]).__module__ == name:
        return False
    return name in sys.stdlib_module_names or any(map(os.path.isfile, files))
