"""pylint's errors. The linter lives on between checks, so that the standard library is parsed only once."""

import contextlib
import gc
import os
import shutil
import sys
import zipfile
from functools import cache
from pathlib import Path

import astroid
from astroid import nodes
from pylint.lint import PyLinter, Run, augmented_sys_path, discover_package_path
from pylint.message import Message
from pylint.reporters import CollectingReporter

from _tabwright import PROJECT, JobCrashed, Notify
from _tabwright.certainty import judge
from _tabwright.certainty.project import Project
from _tabwright.editable import import_roots
from _tabwright.lint_memory import collect_garbage, forget_project, make_way_for
from _tabwright.lint_shortcuts import take_shortcuts

STANDARD_LIBRARY = "/lib/python3.14"
# A project's own pylintrc is not read: it could switch the errors off, or run code here.
OPTIONS = ["--rcfile=/dev/null", "--disable=all", "--enable=E,astroid-error", "--persistent=n", "--score=n"]
WARM_UP = """
import collections.abc, dataclasses, datetime, hashlib, json, os, random, re, string, time, typing, unittest, uuid
from urllib.parse import urlparse
@dataclasses.dataclass
class Sample(unittest.TestCase):
    when: typing.Optional[str] = None
    def test(self):
        self.assertEqual(json.dumps(collections.defaultdict(list)), datetime.datetime.now().isoformat())
        return re.compile(os.path.join("a", uuid.uuid4().hex)).match(random.choice("ab"))
unittest.main()
"""


class Collector(CollectingReporter):
    """Keeps each message with the node and the words that it is about, which pylint does not hand on."""

    def __init__(self) -> None:
        super().__init__()
        self.subject: tuple[nodes.NodeNG | None, object] = (None, None)
        self.found: list[tuple[Message, nodes.NodeNG | None, object]] = []

    def handle_message(self, message: Message) -> None:
        self.found.append((message, *self.subject))


add_message = PyLinter._add_one_message


def add_with_subject(
    linter: PyLinter, kind: object, line: int | None, node: nodes.NodeNG | None, arguments: object, *rest: object
) -> None:
    linter.reporter.subject = (node, arguments)
    add_message(linter, kind, line, node, arguments, *rest)


def as_error(message: Message) -> dict[str, object]:
    # pylint counts columns from 0, except in a syntax error.
    is_syntax = message.symbol == "syntax-error"
    text = message.msg.removeprefix("Parsing failed: ") if is_syntax else message.msg
    return {
        "path": os.path.relpath(message.abspath, PROJECT),
        "line": max(message.line, 1),
        "column": max(message.column + (0 if is_syntax else 1), 1),
        "endLine": message.end_line,
        "endColumn": None if message.end_column is None else message.end_column + 1,
        "code": message.symbol,
        "message": (f"Syntax error: {text}" if is_syntax else text).replace(f"{PROJECT}/", "")[:500],
    }


def unpack_standard_library() -> None:
    """astroid cannot find a frozen module, such as `os`, inside a zip, and finds all others faster outside one."""
    packed = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(STANDARD_LIBRARY, [name for name in archive.namelist() if name.endswith(".py")])
    sys.path[sys.path.index(packed)] = sys._stdlib_dir = STANDARD_LIBRARY
    for module in sys.modules.values():
        frozen = getattr(getattr(module, "__spec__", None), "loader_state", None)
        if getattr(frozen, "origname", None):
            frozen.filename = module.__file__ = f"{STANDARD_LIBRARY}/{frozen.origname.replace('.', '/')}.py"


def start_linter() -> Run:
    unpack_standard_library()
    take_shortcuts()
    PyLinter._add_one_message = add_with_subject
    sample = Path("/tmp/warm_up.py")
    sample.write_text(WARM_UP)
    run = Run([*OPTIONS, str(sample)], reporter=Collector(), exit=False)
    # The options never change from here on.
    run.linter.prepare_checkers = cache(run.linter.prepare_checkers)
    return run


linter = start_linter().linter
forget_project()
collect_garbage()
# Syntax trees are many small objects that all stay alive during a check. `tidy_up` collects between checks.
gc.disable()


def main(_notify: Notify, paths: list[str] | None, ignored_modules: list[str]) -> list[dict[str, object]]:
    project = Path(PROJECT)
    wanted = project.rglob("*.py") if paths is None else (project / path for path in paths)
    sources = sorted(str(path) for path in wanted if path.is_file() and path.suffix == ".py")
    if not sources:
        return []
    roots = list(dict.fromkeys([PROJECT, *import_roots(), *(discover_package_path(source, []) for source in sources)]))
    own_names = {entry.stem for root in roots for entry in Path(root).iterdir() if is_module(entry)}
    forget_project()
    make_way_for(own_names)

    linter.config.ignored_modules = tuple(name for name in ignored_modules if name not in own_names)
    astroid.MANAGER.module_denylist.clear()
    collector = Collector()
    linter.set_reporter(collector)
    with augmented_sys_path(roots):
        linter.check(sources)
        found, collector.found = collector.found, []
        for message, _, _ in found:
            if message.category == "fatal":
                raise JobCrashed(f"pylint crashed on {os.path.relpath(message.abspath, PROJECT)}")
        whole = Project(roots, ignored_modules)
        return [
            as_error(message) | judge(message.symbol, message.abspath, node, arguments, whole)
            for message, node, arguments in found
        ]


def is_module(entry: Path) -> bool:
    return entry.suffix == ".py" or (entry / "__init__.py").exists()


def tidy_up(_notify: Notify) -> None:
    """Runs when nobody is waiting."""
    with contextlib.chdir("/"):
        shutil.rmtree(PROJECT)
        os.mkdir(PROJECT)
    forget_project()
    collect_garbage()
