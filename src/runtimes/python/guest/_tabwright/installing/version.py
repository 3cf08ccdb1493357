"""Works out a project's version as its backend would."""

import ast
import contextlib
import importlib
import re
from pathlib import Path

from _tabwright.installing.layout import Layout, flit_module
from _tabwright.installing.settings import ROOT, CannotInstall, Settings, as_list, text_of

ASSIGNED = r"""(?im)^(?:__version__|VERSION)(?: *: *\w+)? *= *['"]v?(?P<version>[^'"]+)['"]"""
PLAIN = re.compile(r"(0|[1-9]\d*)(\.(0|[1-9]\d*))*")
VERSION_FILE = """__version__ = version = {version!r}
__version_tuple__ = version_tuple = {parts!r}
__commit_id__ = commit_id = None
"""


def attribute(dotted: str, layout: Layout, may_run: bool) -> object:
    """As setuptools does, this imports the module only if the value is not written out."""
    module, _, name = dotted.rpartition(".")
    top, *inner = module.split(".")
    for place in [layout.places.get(top, ROOT / top), *(root / top for root in layout.roots)]:
        path = place.joinpath(*inner)
        for node in ast.parse(text_of(path / "__init__.py") or text_of(f"{path}.py")).body:
            match node:
                case ast.Assign([ast.Name(found), *_], value) | ast.AnnAssign(ast.Name(found), _, value) if (
                    found == name
                ):
                    with contextlib.suppress(ValueError):
                        return ast.literal_eval(value)
    if not may_run:
        return None
    from _tabwright.cpython.child_state import quietly

    with quietly([*map(str, layout.roots), str(ROOT)]):
        try:
            return getattr(importlib.import_module(module), name)
        except (Exception, SystemExit) as error:
            raise CannotInstall(f"the version cannot be read from {dotted}: {error!r}") from error


def in_file(path: str, pattern: object) -> str | None:
    found = re.search(pattern if isinstance(pattern, str) else ASSIGNED, text_of(path), re.MULTILINE)
    return found and found[found.re.groupindex.get("version", 1)]


def declared(settings: Settings, layout: Layout) -> object:
    match settings.options.get("version"):
        case {"attr": dotted}:
            return attribute(dotted, layout, settings.may_run)
        case {"file": paths}:
            return text_of(as_list(paths)[0]).strip()
        case None if settings.backend == "flit_core":
            return attribute(f"{flit_module(settings)}.__version__", layout, settings.may_run)
        case None:
            source = settings.tool("hatch", "version") or settings.tool("pdm", "version")
            return in_file(source["path"], source.get("pattern")) if "path" in source else None
        case version:
            return version


def fallback(settings: Settings) -> str:
    """There is no git history here to take a version from."""
    tables = (settings.tool("setuptools_scm"), settings.tool("hatch", "version"), settings.tool("pdm", "version"))
    given = (table.get("fallback_version") or table.get("fallback-version") for table in tables)
    return next(filter(None, given), "0.0.0")


def version_of(settings: Settings, layout: Layout) -> str:
    value = declared(settings, layout) or in_file("PKG-INFO", r"^Version: *(\S+)") or fallback(settings)
    version = ".".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    if PLAIN.fullmatch(version) or not settings.may_run:
        return version
    return str(importlib.import_module("packaging.version").Version(version))


def write_version_files(settings: Settings, layout: Layout, version: str) -> None:
    """A build writes these, so git ignores them."""
    parts = tuple(int(part) if part.isdigit() else part for part in re.split(r"[.+]", version))
    scm = settings.options.get("use_scm_version")
    scm = settings.tool("setuptools_scm") | (scm if isinstance(scm, dict) else {})
    hatch, pdm = settings.tool("hatch", "build", "hooks", "vcs"), settings.tool("pdm", "version")
    wanted: list[tuple[Path, str]] = []
    if path := scm.get("version_file") or scm.get("write_to"):
        wanted.append((ROOT / path, scm.get("version_file_template") or scm.get("write_to_template") or VERSION_FILE))
    if path := hatch.get("version-file"):
        wanted.append((ROOT / path, hatch.get("template", VERSION_FILE)))
    if path := pdm.get("write_to"):
        wanted.append(([*layout.roots, ROOT][0] / path, pdm.get("write_template", "{}")))
    for file, template in wanted:
        if file.resolve().is_relative_to(ROOT) and file.parent.is_dir() and not file.exists():
            text = template.format(version, version=version, parts=parts, version_tuple=parts)
            file.write_text(version if file.suffix == ".txt" else text)
