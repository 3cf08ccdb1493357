"""Where each build backend looks for a project's packages, and what its editable install exposes."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from _tabwright.installing.settings import ROOT, CannotInstall, Settings, Table, module_name

# What setuptools passes over when it is left to find the packages in a project's top folder.
NOT_PACKAGES = """ci bin debian doc docs documentation manpages news newsfragments changelog test tests unit_test
unit_tests example examples scripts tools util utils python build dist venv env requirements tasks fabfile site_scons
benchmark benchmarks exercise exercises htmlcov _*""".split()
NOT_MODULES = """setup conftest test tests example examples build toxfile noxfile pavement dodo tasks fabfile
[Ss][Cc]onstruct conanfile manage benchmark benchmarks exercise exercises _*""".split()


class Layout(NamedTuple):
    # Folders in which everything can be imported.
    roots: list[Path]
    # Single packages and modules by their top-level names. A module's place has no suffix.
    places: dict[str, Path] = {}


def exists(place: Path) -> bool:
    return place.is_dir() or Path(f"{place}.py").is_file()


def root_holding(name: str, folders: list[str]) -> Layout:
    for folder in folders:
        if any(exists(ROOT / folder / each) for each in (name, name.lower())):
            return Layout([ROOT / folder])
    raise CannotInstall(f"there is no package named {name}, and pyproject.toml does not say where the packages are")


def own_name(settings: Settings) -> str:
    return module_name(settings.options.get("name", ""))


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def search(find: Table) -> dict[str, Path]:
    include = [pattern.partition(".")[0] for pattern in find.get("include") or ["*"]]
    return {
        folder.name: folder
        for where in find.get("where") or ["."]
        for folder in sorted((ROOT / where).glob("*/"))
        if folder.name.isidentifier()
        and matches(folder.name, include)
        and not matches(folder.name, find.get("exclude", []))
        and (find.get("namespaces", True) or (folder / "__init__.py").is_file())
    }


def discover() -> Layout:
    if (ROOT / "src").is_dir():
        return Layout([ROOT / "src"])
    modules = [file.stem for file in ROOT.glob("*.py") if file.stem.isidentifier()]
    names = [*search({"exclude": NOT_PACKAGES})] or [name for name in modules if not matches(name, NOT_MODULES)]
    if len(names) > 1:
        raise CannotInstall(f"setuptools cannot choose among {', '.join(sorted(names))}; list the packages")
    return Layout([], {name: ROOT / name for name in names})


def setuptools(settings: Settings) -> Layout:
    folders: dict[str, str] = settings.options.get("package_dir") or {}
    packages, modules = settings.options.get("packages"), settings.options.get("py_modules")
    named = {name: ROOT / folder for name, folder in folders.items() if name.isidentifier()}
    if set(folders) == {""}:
        return Layout([ROOT / folders[""]])
    if packages is None and modules is None:
        return Layout([], named) if named else discover()
    base = ROOT / folders.get("", ".")
    places = {name: base / name for name in modules or []}
    if not isinstance(packages, dict):
        tops = {name.partition(".")[0] for name in packages or []}
        return Layout([], places | {name: base / name for name in tops} | named)
    where = packages["find"].get("where") or ["."]
    if len(where) == 1 and ROOT / where[0] != ROOT and not folders:
        return Layout([ROOT / where[0]])
    return Layout([], places | search(packages["find"]) | named)


def hatchling(settings: Settings) -> Layout:
    build = settings.tool("hatch", "build") | settings.tool("hatch", "build", "targets", "wheel")
    packages = [(ROOT / package.strip("/")).parent for package in build.get("packages", [])]
    sources = build.get("sources", [])
    stripped = [source for source in sources if isinstance(sources, list) or not sources[source]]
    if roots := [ROOT / folder for folder in build.get("dev-mode-dirs", stripped)] + packages:
        return Layout(roots)
    if build.keys() & {"include", "only-include", "exclude", "bypass-selection"}:
        return Layout([ROOT])
    name = own_name(settings)
    for folder in (ROOT, ROOT / "src"):
        if any((folder / each / "__init__.py").is_file() for each in (name, name.lower())):
            return Layout([folder])
    return Layout([ROOT]) if any(ROOT.glob(f"*/{name}/__init__.py")) else root_holding(name, ["."])


def flit_module(settings: Settings) -> str:
    given = settings.tool("flit", "module").get("name") or settings.tool("flit", "metadata").get("module")
    return given or settings.options.get("name", "").replace("-", "_")


def flit(settings: Settings) -> Layout:
    return root_holding(flit_module(settings).replace(".", "/"), [".", "src"])


def poetry(settings: Settings) -> Layout:
    table = settings.tool("poetry")
    if table.get("package-mode") is False:
        raise CannotInstall("package-mode is false")
    roots = [ROOT / package.get("from", ".") for package in table.get("packages", [])]
    return Layout(roots) if roots else root_holding(own_name(settings), [".", "src"])


def pdm(settings: Settings) -> Layout:
    folder = settings.tool("pdm", "build").get("package-dir")
    return src_or_top(settings) if folder is None else Layout([ROOT / folder])


def uv(settings: Settings) -> Layout:
    table = settings.tool("uv", "build-backend")
    folder = table.get("module-root", "src")
    return Layout([ROOT / folder]) if "module-name" in table else root_holding(own_name(settings), [folder])


def src_or_top(settings: Settings) -> Layout:
    folder = ROOT / settings.tool("maturin").get("python-source", "src")
    return Layout([folder if any(folder.rglob("*.py")) else ROOT])


BACKENDS: dict[str, Callable[[Settings], Layout]] = {
    "setuptools": setuptools,
    "hatchling": hatchling,
    "flit_core": flit,
    "flit_scm": flit,
    "poetry": poetry,
    "poetry_dynamic_versioning": poetry,
    "pdm": pdm,
    "uv_build": uv,
}


def layout_of(settings: Settings) -> Layout:
    roots, places = BACKENDS.get(settings.backend, src_or_top)(settings)
    return Layout([root for root in dict.fromkeys(roots) if root.is_dir()], places)
