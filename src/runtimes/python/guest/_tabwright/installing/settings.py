"""Reads a project's packaging files."""

import configparser
import re
import tomllib
from pathlib import Path
from typing import Any

from _tabwright import PROJECT

ROOT = Path(PROJECT)
Table = dict[str, Any]


class CannotInstall(Exception):
    pass


def text_of(path: str | Path) -> str:
    file = ROOT / path
    return file.read_text("utf-8-sig", "replace") if file.is_file() else ""


def module_name(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name)


def as_list(value: Any, separators: str = "\n") -> list[str]:
    """setuptools takes a list as lines of text too."""
    items = re.split(f"[{separators}]", value) if isinstance(value, str) else value or []
    return [item.strip() for item in items if item.strip() and not item.strip().startswith("#")]


def parse_ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, delimiters=("=", ":"), strict=False)
    parser.optionxform = str
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise CannotInstall(str(error)) from error
    return {name: dict(parser[name]) for name in parser.sections()}


def from_setup_cfg() -> Table:
    sections = parse_ini(text_of("setup.cfg"))
    given = sections.get("metadata", {}) | sections.get("options", {})
    found: Table = {key.replace("-", "_").lower(): value for key, value in given.items()}
    if directive := re.match(r"(attr|file):\s*(.*)", found.get("version", "")):
        found["version"] = {directive[1]: directive[2]}
    for key in found.keys() & {"package_dir", "project_urls"}:
        pairs = (line.partition("=") for line in as_list(found[key], "\n,"))
        found[key] = {name.strip(): value.strip() for name, _, value in pairs}
    for key in found.keys() & {"packages", "py_modules"}:
        found[key] = as_list(found[key], "\n,")
    if found.get("packages") in (["find:"], ["find_namespace:"]):
        search = {key: as_list(value, "\n,") for key, value in sections.get("options.packages.find", {}).items()}
        found["packages"] = {"find": search | {"namespaces": found["packages"] != ["find:"]}}
    return found | {
        key: sections[f"options.{key}"] for key in ("entry_points", "extras_require") if f"options.{key}" in sections
    }


def people(entries: list[Table], role: str) -> Table:
    names = [each["name"] for each in entries if "email" not in each]
    addresses = [
        f"{each['name']} <{each['email']}>" if "name" in each else each["email"] for each in entries if "email" in each
    ]
    return {role: ", ".join(names), f"{role}_email": ", ".join(addresses)}


def entry_points(groups: Table) -> Table:
    def target(value: str | Table) -> str:
        return value if isinstance(value, str) else value.get("reference") or value["callable"]

    return {
        group: [f"{name} = {target(each)}" for name, each in table.items()] for group, table in groups.items() if table
    }


def from_poetry(poetry: Table) -> Table:
    groups = {"console_scripts": poetry.get("scripts"), **poetry.get("plugins", {})}
    found = {key: poetry.get(key) for key in ("name", "version", "description", "license", "classifiers")}
    return found | {"entry_points": entry_points(groups)}


def from_project_table(project: Table) -> Table:
    groups = {"console_scripts": project.get("scripts"), "gui_scripts": project.get("gui-scripts")}
    license = project.get("license", {})
    return {
        **{key: project.get(key) for key in ("name", "version", "description", "classifiers", "keywords")},
        **people(project.get("authors", []), "author"),
        **people(project.get("maintainers", []), "maintainer"),
        **({"license_expression": license} if isinstance(license, str) else {"license": license.get("text")}),
        "project_urls": project.get("urls"),
        "python_requires": project.get("requires-python"),
        "install_requires": project.get("dependencies"),
        "extras_require": project.get("optional-dependencies"),
        "entry_points": entry_points(groups | project.get("entry-points", {})),
    }


class Settings:
    """`options` has what the files say, by the names of `setup()`'s arguments, whichever the backend."""

    def __init__(self, may_run: bool) -> None:
        self.may_run = may_run
        self.pyproject = tomllib.loads(text_of("pyproject.toml"))
        self.backend = self.pyproject.get("build-system", {}).get("build-backend", "setuptools").partition(".")[0]
        self.options: Table = {}
        if self.backend == "setuptools":
            self.read_setuptools()
        if self.backend.startswith("poetry"):
            self.add(from_poetry(self.tool("poetry")))
        self.add(from_project_table(self.pyproject.get("project", {})))
        if "project" in self.pyproject and "name" not in self.options:
            raise CannotInstall("the [project] table has no name")

    def add(self, options: Table) -> None:
        self.options |= {key: value for key, value in options.items() if value}

    def tool(self, *keys: str) -> Table:
        table = self.pyproject.get("tool", {})
        for key in keys:
            table = table.get(key, {})
        return table

    def read_setuptools(self) -> None:
        if (ROOT / "setup.cfg").is_file():
            self.options |= from_setup_cfg()
        if (ROOT / "setup.py").is_file():
            from _tabwright.installing.setup_script import setup_arguments

            self.options |= setup_arguments(self.may_run)
        table = self.tool("setuptools")
        self.options |= {
            key.replace("-", "_"): table[key] for key in table.keys() & {"packages", "package-dir", "py-modules"}
        }
        self.add({"version": table.get("dynamic", {}).get("version")})
