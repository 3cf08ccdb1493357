"""Writes what `importlib.metadata` reads of an installed project, and its scripts."""

import re
import textwrap
from pathlib import Path

from _tabwright.cpython.command import write_script
from _tabwright.installing.settings import ROOT, Table, as_list, module_name, parse_ini, text_of

SINGLE_FIELDS = {
    "Summary": "description",
    "Home-page": "url",
    "Author": "author",
    "Author-email": "author_email",
    "Maintainer": "maintainer",
    "Maintainer-email": "maintainer_email",
    "License": "license",
    "License-Expression": "license_expression",
    "Requires-Python": "python_requires",
}


def for_extra(line: str, extra: str) -> str:
    requirement, _, marker = line.partition(";")
    return f'{requirement.strip()}; {f"({marker.strip()}) and " if marker else ""}extra == "{extra}"'


def fields_of(options: Table) -> dict[str, list[str]]:
    extras = options.get("extras_require") or {}
    optional = [for_extra(line, extra) for extra, lines in extras.items() for line in as_list(lines)]
    return {
        **{field: [" ".join(as_list(str(options[key])))] for field, key in SINGLE_FIELDS.items() if options.get(key)},
        "Keywords": as_list(",".join(as_list(options.get("keywords"), "\n,"))),
        "Classifier": as_list(options.get("classifiers")),
        "Project-URL": [f"{label}, {url}" for label, url in (options.get("project_urls") or {}).items()],
        "Requires-Dist": as_list(options.get("install_requires")) + optional,
        "Provides-Extra": list(extras),
    }


def metadata_text(name: str, version: str, options: Table) -> str:
    """A source archive's PKG-INFO supplies what the packaging files do not state."""
    fields = {"Metadata-Version": ["2.4"], "Name": [name], "Version": [version], **fields_of(options)}
    head, _, description = text_of("PKG-INFO").partition("\n\n")
    inherited = [entry for entry in re.split(r"\n(?=\S)", head) if entry and not fields.get(entry.partition(":")[0])]
    own = [f"{field}: {value}" for field, values in fields.items() for value in values]
    return "\n".join([*own, *inherited, "", description])


def entry_points_of(options: Table) -> dict[str, list[str]]:
    groups = options.get("entry_points") or {}
    if isinstance(groups, str):
        sections = parse_ini(textwrap.dedent(groups))
        return {group: [f"{name} = {target}" for name, target in table.items()] for group, table in sections.items()}
    return {group: as_list(lines) for group, lines in groups.items()}


def write_metadata(site: Path, name: str, version: str, options: Table, tops: list[str]) -> None:
    groups = entry_points_of(options)
    files = {
        "METADATA": metadata_text(name, version, options),
        "entry_points.txt": "".join("\n".join([f"[{group}]", *lines, "\n"]) for group, lines in groups.items()),
        "top_level.txt": "".join(f"{top}\n" for top in tops),
        "direct_url.json": f'{{"dir_info": {{"editable": true}}, "url": "{ROOT.as_uri()}"}}',
        "INSTALLER": "pip\n",
    }
    folder = site / f"{module_name(name).lower()}-{version}.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    files["RECORD"] = "".join(f"{folder.name}/{file},,\n" for file in files)
    for file, text in files.items():
        (folder / file).write_text(text)
    # What an earlier build left is found first, and setuptools would write it anew.
    if (earlier := ROOT / f"{module_name(name)}.egg-info").is_dir():
        (earlier / "PKG-INFO").write_text(files["METADATA"])
        (earlier / "entry_points.txt").write_text(files["entry_points.txt"])


def write_scripts(folder: Path, options: Table) -> None:
    groups = entry_points_of(options)
    for line in groups.get("console_scripts", []) + groups.get("gui_scripts", []):
        name, _, target = line.partition("=")
        write_script(folder / Path(name.strip()).name, target)
    for path in as_list(options.get("scripts"), "\n,"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / Path(path).name).write_bytes((ROOT / path).read_bytes())
        (folder / Path(path).name).chmod(0o755)
