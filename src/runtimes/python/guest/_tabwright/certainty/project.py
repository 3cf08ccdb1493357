"""What the whole project says about a name. Files are read only when a message needs it."""

import ast
import os
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from astroid import MANAGER, AstroidError, nodes

from _tabwright import PROJECT

FOR_TESTS = re.compile(r"/(tests?|testing)/|/(test_[^/]*|[^/]*_test|tests|conftest)\.py$")
REQUIREMENT = re.compile(r"\s*([A-Za-z][\w.-]*)\s*(?:$|[\[<>=!~;@,(#])")
ABOUT_REQUIREMENTS = re.compile(r"depend|require|deps|extras|packages$")


def is_own(node: nodes.NodeNG) -> bool:
    module = node.root()
    return (module.file or next(iter(module.path or []), "")).startswith(f"{PROJECT}/")


def path_of(node: nodes.NodeNG) -> str:
    """From the project's root, with a leading slash."""
    return (node.root().file or "").removeprefix(PROJECT)


def is_in_tests(node: nodes.NodeNG) -> bool:
    return bool(FOR_TESTS.search(path_of(node)))


def read(path: Path) -> str:
    content = path.read_bytes()
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")


def requirements_in_table(value: object, is_listing: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if is_listing and not isinstance(inner, list):
                yield key
            yield from requirements_in_table(inner, is_listing or bool(ABOUT_REQUIREMENTS.search(key)))
    elif isinstance(value, list):
        for inner in value:
            yield from requirements_in_table(inner, is_listing)
    elif is_listing and isinstance(value, str):
        yield value


def requirements_in(path: Path) -> list[str]:
    try:
        if path.name in ("pyproject.toml", "tox.toml", "Pipfile"):
            return list(requirements_in_table(tomllib.loads(read(path))))
        if path.name == "setup.py":
            keywords = [each for each in ast.walk(ast.parse(read(path))) if isinstance(each, ast.List | ast.Tuple)]
            return [str(item.value) for each in keywords for item in each.elts if isinstance(item, ast.Constant)]
    except (ValueError, SyntaxError):
        return []
    if path.name in ("setup.cfg", "tox.ini"):
        return [re.sub(r"^\s*[\w,!{}-]+: |^\w*(deps|requires?)\s*=", "", line) for line in read(path).splitlines()]
    is_list = path.suffix in (".txt", ".in") and "require" in str(path).removeprefix(PROJECT).lower()
    return read(path).splitlines() if is_list else []


class Project:
    def __init__(self, roots: list[str], installed: list[str]) -> None:
        self.roots = roots
        self.installed = installed
        self._found: dict[str, list[str]] = {}

    @cached_property
    def files(self) -> list[Path]:
        return [Path(folder, name) for folder, _, names in os.walk(PROJECT) for name in names]

    @cached_property
    def sources(self) -> dict[str, str]:
        return {str(path): read(path) for path in self.files if path.suffix == ".py"}

    @cached_property
    def declared(self) -> set[str]:
        """Every package that a manifest names, in any extra or group."""
        found = (REQUIREMENT.match(line) for path in self.files for line in requirements_in(path))
        return {re.sub(r"[-.]", "_", match[1].lower()) for match in found if match}

    def source_of(self, node: nodes.NodeNG) -> str:
        return self.sources.get(node.root().file or "", "")

    def count_modules(self, name: str) -> int:
        return sum(Path(root, f"{name}.py").exists() or Path(root, name, "__init__.py").exists() for root in self.roots)

    def has_module(self, name: str) -> bool:
        return self.count_modules(name) > 0

    def is_ambiguous(self, module: nodes.Module, user: nodes.Module) -> bool:
        """Several folders have a module of this name, and pylint takes the first for all of them."""
        return module is not user and is_own(module) and self.count_modules(module.name.partition(".")[0]) > 1

    def matching(self, word: str, pattern: str) -> list[str]:
        """The files that match. Each match holds `word`, which is much faster to look for."""
        if pattern not in self._found:
            search = re.compile(pattern).search
            self._found[pattern] = [path for path, text in self.sources.items() if word in text and search(text)]
        return self._found[pattern]

    def modules_matching(self, word: str, pattern: str) -> Iterator[nodes.Module]:
        for path in self.matching(word, pattern):
            try:
                yield MANAGER.ast_from_file(path, source=True)
            except AstroidError:
                continue

    def heirs_of(self, base: nodes.ClassDef) -> list[nodes.ClassDef]:
        heirs, waiting = [], [base]
        while waiting:
            name = waiting.pop().name
            for module in self.modules_matching(name, rf"\bclass \w+[^:]*\b{name}\b|\b{name} as "):
                for each in module.nodes_of_class(nodes.ClassDef):
                    if each not in heirs and base in each.ancestors():
                        heirs.append(each)
                        waiting.append(each)
        return heirs
