"""Finds the arguments that setup.py gives to `setup()`."""

import ast
import importlib.machinery
import runpy
import sys
import types
from collections.abc import Iterable
from typing import Any

from _tabwright import PROJECT
from _tabwright.installing.settings import Table, text_of

# Only these are worth running the script for.
ESSENTIAL = {None, "name", "version", "packages", "py_modules", "package_dir", "entry_points"}
UNREADABLE = (ValueError, TypeError, KeyError, RecursionError)


def find_packages(where: object = ".", exclude: Iterable[str] = (), include: Iterable[str] = ("*",)) -> Table:
    """The search is made later, as pyproject.toml would describe it."""
    return {"find": {"where": [str(where)], "exclude": list(exclude), "include": list(include), "namespaces": False}}


def find_namespace_packages(*args: Any, **options: Any) -> Table:
    return {"find": find_packages(*args, **options)["find"] | {"namespaces": True}}


FUNCTIONS = {"find_packages": find_packages, "find_namespace_packages": find_namespace_packages, "dict": dict}


def called_name(node: ast.AST) -> str | None:
    return getattr(node.func, "id", getattr(node.func, "attr", None)) if isinstance(node, ast.Call) else None


def value_of(node: ast.expr, names: dict[str, ast.expr]) -> Any:
    def inner(child: ast.expr) -> Any:
        return value_of(child, names)

    match node:
        case ast.Name(name):
            return value_of(names[name], {key: value for key, value in names.items() if key != name})
        case ast.List(items) | ast.Tuple(items):
            return [*map(inner, items)]
        case ast.Dict(keys, values):
            return dict(zip(map(inner, keys), map(inner, values), strict=True))
        case ast.BinOp(left, ast.Add(), right):
            return inner(left) + inner(right)
        case ast.Call(_, args, keywords) if called_name(node) in FUNCTIONS:
            return FUNCTIONS[called_name(node)](*map(inner, args), **{each.arg: inner(each.value) for each in keywords})
    return ast.literal_eval(node)


def read(source: str) -> tuple[Table, bool]:
    """The arguments that are plain values, and whether all the essential ones are."""
    nodes = list(ast.walk(ast.parse(source, "setup.py")))
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    assigned = [(getattr(node.targets[0], "id", ""), node.value) for node in nodes if isinstance(node, ast.Assign)]
    names = {name: value for name, value in assigned if stored.count(name) == 1}
    calls = [node for node in nodes if called_name(node) == "setup"]
    found, is_whole = {}, len(calls) == 1
    for keyword in calls[0].keywords if calls else []:
        try:
            value = value_of(keyword.value, names)
            found |= {keyword.arg: value} if keyword.arg else value
            # A dictionary of arguments is often added to.
            is_whole &= keyword.arg is not None
        except UNREADABLE:
            is_whole &= keyword.arg not in ESSENTIAL
    return found, is_whole


class StandIn:
    """Imports setuptools and distutils as modules in which every name is a class that does nothing."""

    def __init__(self) -> None:
        self.given: Table = {}

    def find_spec(self, name: str, *_args: object) -> importlib.machinery.ModuleSpec | None:
        is_ours = name.partition(".")[0] in ("setuptools", "distutils")
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if is_ours else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        # As one of the project's own, it is forgotten when the child ends.
        vars(module).update(FUNCTIONS, setup=self.given.update, __file__=f"{PROJECT}/setup.py")
        module.__getattr__ = lambda name: type(name, (), {"__init__": lambda *_args, **_options: None})


def run() -> Table:
    from _tabwright.cpython.child_state import quietly

    stand_in = StandIn()
    with quietly([PROJECT]):
        sys.meta_path.insert(0, stand_in)
        sys.argv = ["setup.py", "editable_wheel"]
        try:
            runpy.run_path(f"{PROJECT}/setup.py", run_name="__main__")
        except (Exception, SystemExit):
            # It may need more of its build tools than the stand-in has. What could be read still counts.
            pass
    return stand_in.given


def setup_arguments(may_run: bool) -> Table:
    found, is_whole = read(text_of("setup.py"))
    return found if is_whole or not may_run else found | run()
