"""Installs the project for the user, below /home/user."""

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path

from _tabwright.installing.layout import Layout, layout_of
from _tabwright.installing.settings import CannotInstall, Settings
from _tabwright.installing.version import version_of, write_version_files

SITE = Path("/home/user/.local/lib/python3.14/site-packages")
SCRIPTS = Path("/home/user/.local/bin")
# An entry of `sys.path` that stands for the packages that are exposed one by one.
PLACES = "/home/user/.local/editable-packages"
# The packaging files may hold anything where a table, a list or a path belongs.
FAULTS = (CannotInstall, ValueError, TypeError, AttributeError, LookupError, SyntaxError, OSError, RecursionError)


class PlaceFinder:
    def __init__(self, places: dict[str, Path]) -> None:
        self.places = places

    def __call__(self, entry: str) -> "PlaceFinder":
        if entry != PLACES:
            raise ImportError
        return self

    def find_spec(self, name: str, _target: object = None) -> importlib.machinery.ModuleSpec | None:
        if not (place := self.places.get(name)):
            return None
        for file in (place / "__init__.py", Path(f"{place}.py")):
            if file.is_file():
                return importlib.util.spec_from_file_location(name, file)
        namespace = importlib.machinery.ModuleSpec(name, None, is_package=True)
        namespace.submodule_search_locations = [str(place)]
        return namespace if place.is_dir() else None


def expose(layout: Layout) -> None:
    """After the standard library, as natively, but before the bundled packages: the project may be one of them."""
    from _tabwright.cpython.child_state import LIBRARY_PATH

    entries = [str(SITE), *map(str, layout.roots)]
    if layout.places:
        sys.path_hooks.insert(0, PlaceFinder(layout.places))
        entries.append(PLACES)
    for path in (sys.path, LIBRARY_PATH):
        first = next(index for index, entry in enumerate(path) if entry.endswith("site-packages"))
        path[first:first] = entries
    os.environ["PATH"] = f"{SCRIPTS}:{os.environ['PATH']}"


def editable() -> None:
    from _tabwright.installing.metadata import write_metadata, write_scripts

    settings = Settings(may_run=True)
    layout = layout_of(settings)
    version = version_of(settings, layout)
    write_version_files(settings, layout, version)
    found = [*layout.places, *(file.parent.name for root in layout.roots for file in root.glob("*/__init__.py"))]
    name = settings.options.get("name") or (found[0] if len(found) == 1 else "UNKNOWN")
    write_metadata(SITE, name, version, settings.options, found)
    write_scripts(SCRIPTS, settings.options)
    expose(layout)


def without_running() -> list[str]:
    """For the linter: writes the files that a build would, and returns the folders to import from."""
    try:
        settings = Settings(may_run=False)
        layout = layout_of(settings)
        write_version_files(settings, layout, version_of(settings, layout))
    except FAULTS:
        return []
    holders = [place.parent for name, place in layout.places.items() if place.name == name]
    return [str(folder) for folder in dict.fromkeys(layout.roots + holders) if folder.is_dir()]
