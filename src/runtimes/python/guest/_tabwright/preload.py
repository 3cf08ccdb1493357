"""Imports slow modules ahead of time, and takes that back when a project has a module of the same name."""

import gc
import importlib
import importlib.metadata
import sys
import warnings
import zipimport
from pathlib import Path

from _tabwright import PROJECT, Notify
from _tabwright.unseen import forget, importing_unseen

# What CPython itself has imported when a script starts. A project cannot shadow these there either.
PRESENT_AT_START = {"abc", "codecs", "encodings", "genericpath", "io", "linecache", "os", "posixpath", "site", "stat"}
KEPT = set(sys.modules)
STANDARD_LIBRARY = "/lib/python314.zip"

zip_children = importlib.metadata.FastPath.zip_children
# The zip holds no package. A search in it is slow, and leaves it open, which a snapshot cannot be.
importlib.metadata.FastPath.zip_children = lambda path: [] if path.root == STANDARD_LIBRARY else zip_children(path)


def notice_new_files() -> None:
    """As `importlib.invalidate_caches` does, but for the standard library's zip, which is slow to read again."""
    for path, finder in list(sys.path_importer_cache.items()):
        if not isinstance(finder, zipimport.zipimporter):
            del sys.path_importer_cache[path]


def import_if_harmless(module: str) -> None:
    """An import that fails or warns is taken back, so that the project's tests meet that for themselves."""
    before = set(sys.modules)
    with warnings.catch_warnings(record=True, action="always") as raised:
        try:
            importlib.import_module(module)
        except Exception as error:
            raised.append(error)
    for name in sys.modules.keys() - before if raised else []:
        forget(name)


def main(_notify: Notify, modules: list[str]) -> None:
    notice_new_files()
    own = [module for module in modules if module.startswith("_tabwright")]
    for module in own:
        importlib.import_module(module)
    with importing_unseen():
        for module in modules:
            if module not in own:
                import_if_harmless(module)
    importlib.metadata.MetadataPathFinder.invalidate_caches()
    # pytest looks for plugins in every package's metadata. Finding those is slow only the first time.
    list(importlib.metadata.distributions())
    # All that exists now stays for good, so the collector need not walk it again.
    gc.freeze()


def for_snapshot(modules: str) -> None:
    main(print, modules.split())
    # Pyodide adds this again when it loads the snapshot.
    sys.path.remove("")


def yield_to_project() -> bool:
    """Lets a project's own `secrets.py` or `jwt.py` win, as it would in a process that had imported nothing yet.

    Returns whether what was imported ahead of time had to be forgotten.
    """
    sources = list(Path(PROJECT).rglob("*.py"))
    packages = {source.parent for source in sources if source.name == "__init__.py"}
    names = {path.stem for path in [*sources, *packages] if path.parent not in packages or str(path.parent) == PROJECT}
    shadowed = (names & set(sys.modules)) - PRESENT_AT_START - {"__main__", *sys.builtin_module_names}
    if not shadowed:
        return False
    for name in list(sys.modules):
        if name.partition(".")[0] in shadowed or not (name in KEPT or name.startswith("_tabwright")):
            del sys.modules[name]
    return True
