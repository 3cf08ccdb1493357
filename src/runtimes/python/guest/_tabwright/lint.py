"""pylint's errors. The linter lives on between checks, so that the standard library is parsed only once."""

import gc
import os
import shutil
import sys
import zipfile
from pathlib import Path

import astroid
from astroid import context, modutils
from astroid.inference_tip import clear_inference_tip_cache
from astroid.interpreter._import import spec, util
from astroid.nodes._base_nodes import LookupMixIn
from pylint.checkers.clear_lru_cache import clear_lru_caches
from pylint.lint import Run, augmented_sys_path, discover_package_path
from pylint.message import Message
from pylint.reporters import CollectingReporter

from _tabwright import PROJECT, JobCrashed, Notify
from _tabwright.editable import import_roots
from _tabwright.lint_shortcuts import take_shortcuts

STANDARD_LIBRARY = "/lib/python3.14"
MAX_ERRORS = 1000
# A project's own pylintrc is not read: it could switch the errors off, or run code here.
OPTIONS = ["--rcfile=/dev/null", "--disable=all", "--enable=E,astroid-error", "--persistent=n", "--score=n"]
WARM_UP = """
import collections, dataclasses, datetime, json, os, random, re, typing, unittest, uuid
@dataclasses.dataclass
class Sample(unittest.TestCase):
    when: typing.Optional[str] = None
    def test(self):
        self.assertEqual(json.dumps(collections.defaultdict(list)), datetime.datetime.now().isoformat())
        return re.compile(os.path.join("a", uuid.uuid4().hex)).match(random.choice("ab"))
"""


def forget_project(own_names: set[str]) -> None:
    """Evicts the project's modules, the library modules that it shadows, and all that was inferred from them."""
    cache = astroid.MANAGER.astroid_cache
    for name, module in list(cache.items()):
        locations = [module.file or "", *(module.path or [])]
        is_shadowed = name.partition(".")[0] in own_names and name not in sys.builtin_module_names
        if is_shadowed or any(location.startswith(PROJECT) for location in locations):
            del cache[name]
    astroid.MANAGER._mod_file_cache.clear()
    clear_inference_tip_cache()
    context._invalidate_cache()
    clear_lru_caches()
    for remembering in (
        LookupMixIn.lookup,
        astroid.nodes.ClassDef._metaclass_lookup_attribute,
        modutils._has_init,
        modutils.cached_os_listdir,
        modutils.cached_os_path_isfile,
        util.is_namespace,
        spec._find_spec,
        *(finder.find_module for finder in spec._SPEC_FINDERS),
    ):
        remembering.cache_clear()
    for path in [path for path in sys.path_importer_cache if path.startswith(PROJECT)]:
        del sys.path_importer_cache[path]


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
    sample = Path("/tmp/warm_up.py")
    sample.write_text(WARM_UP)
    return Run([*OPTIONS, str(sample)], reporter=CollectingReporter(), exit=False)


# Syntax trees are many small objects that all stay alive during a check. `tidy_up` collects between checks.
gc.disable()
linter = start_linter().linter


def main(_notify: Notify, paths: list[str] | None, ignored_modules: list[str]) -> list[dict[str, object]]:
    project = Path(PROJECT)
    wanted = project.rglob("*.py") if paths is None else (project / path for path in paths)
    sources = sorted(str(path) for path in wanted if path.is_file() and path.suffix == ".py")
    if not sources:
        return []
    roots = list(dict.fromkeys([PROJECT, *import_roots(), *(discover_package_path(source, []) for source in sources)]))
    own_names = {entry.stem for root in roots for entry in Path(root).iterdir() if is_module(entry)}
    forget_project(own_names)

    linter.config.ignored_modules = tuple(name for name in ignored_modules if name not in own_names)
    astroid.MANAGER.module_denylist.clear()
    reporter = CollectingReporter()
    linter.set_reporter(reporter)
    with augmented_sys_path(roots):
        linter.check(sources)
    for message in reporter.messages:
        if message.category == "fatal":
            raise JobCrashed(f"pylint crashed on {os.path.relpath(message.abspath, PROJECT)}")
    return [as_error(message) for message in reporter.messages[:MAX_ERRORS]]


def is_module(entry: Path) -> bool:
    return entry.suffix == ".py" or (entry / "__init__.py").exists()


def tidy_up(_notify: Notify) -> None:
    """Runs when nobody is waiting."""
    shutil.rmtree(PROJECT)
    forget_project(set())
    gc.collect()
