"""Runs one of the project's files as far as its app."""

import importlib
import os
import re
import runpy
import sys
from pathlib import Path

from _tabwright import PROJECT
from _tabwright.serving.handover import App, Serving, takes

APP_NAMES = ("app", "application")
FACTORY_NAME = re.compile(r"(create|make|build|get)_app(lication)?|app_factory")
FRAMEWORKS = {"Flask", "Starlette"}
MANIFESTS = ("requirements.txt", "pyproject.toml")


def import_root(file: Path) -> Path:
    """The folder from which the file is imported. A package need not have an __init__.py, so its imports count too."""
    folders = [folder for folder in file.parents if folder.is_relative_to(PROJECT)]
    source = file.read_text("utf-8-sig", "replace")
    depth = max(map(len, re.findall(r"^\s*from +(\.+)", source, re.M)), default=0)
    imported = re.findall(r"^\s*(?:from|import) +(\w+)", source, re.M)
    for above, folder in enumerate(folders[:-1], 1):
        if folder.name in imported and not any(file.parent.glob(f"{folder.name}*")):
            depth = max(depth, above)
    return next((folder for folder in folders[depth:] if not (folder / "__init__.py").exists()), Path(PROJECT))


def working_folder(root: Path) -> Path:
    """An app in a folder such as backend/ is run from there, if that is where its requirements are."""
    inside = (folder for folder in [root, *root.parents] if folder.is_relative_to(PROJECT))
    return next((folder for folder in inside if any((folder / name).exists() for name in MANIFESTS)), Path(PROJECT))


def app_among(names: dict[str, object]) -> App | None:
    named = [names[name] for name in APP_NAMES if callable(names.get(name))]
    made = [value for value in names.values() if FRAMEWORKS & {base.__name__ for base in type(value).__mro__}]
    mounted = [getattr(route, "app", None) for app in made for route in getattr(app, "routes", [])]
    apps = [app for app in named if not takes(app, 0)] + [app for app in made if app not in mounted]
    factories = (value() for name, value in names.items() if FACTORY_NAME.fullmatch(name) and takes(value, 0))
    return apps[0] if apps else next(factories, None) or next(iter(named), None)


def run_django(file: Path) -> None:
    importlib.import_module("_tabwright.serving.django_site").catch_runserver()
    os.chdir(file.parent)
    sys.path[0] = str(file.parent)
    sys.argv = [file.name, "runserver", "--noreload", "--traceback"]
    runpy.run_path(str(file), run_name="__main__")


def names_in(file: Path, as_script: bool) -> dict[str, object]:
    root = import_root(file)
    name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    os.chdir(working_folder(root))
    sys.path[:1] = dict.fromkeys([str(root), PROJECT])
    sys.argv = [str(file)]
    if name == "__main__":
        return runpy.run_path(str(file), run_name="__main__")
    if not as_script:
        return vars(importlib.import_module(name))
    # `python folder/script.py` finds the modules beside it, even in a package.
    sys.path.append(str(file.parent))
    return runpy.run_module(name, run_name="__main__", alter_sys=True)


def app_in(path: str, kind: str) -> Serving | None:
    """A script is run as far as its server, since it often creates its tables just before."""
    file = Path(PROJECT, path)
    try:
        if kind == "django":
            return run_django(file)
        app = app_among(names_in(file, kind == "script"))
    except Serving as serving:
        return serving
    return Serving(app) if app else None
