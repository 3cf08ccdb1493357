"""Installs requirements from a package index with micropip, in an interpreter that runs no project code."""

import contextlib
import importlib.metadata
import re
from pathlib import Path

import micropip
from packaging.requirements import InvalidRequirement, Requirement

from _tabwright import Notify
from _tabwright.packing import SITE_PACKAGES, Files, as_zip, compiled, describe

ARCHIVE = "/tmp/packages.zip"


def explain(error: Exception) -> str:
    message = str(error).strip()
    if match := re.search(r"Can't fetch metadata for '(.*?)'", message):
        return f"the index has no {match[1]}"
    if match := re.search(r"pure Python 3 wheel for:? ('.*')", message):
        return f"there is no pure-Python wheel for {match[1]}"
    return message.partition("\n")[0][:200].rstrip(".")


def files_of(distribution: importlib.metadata.Distribution) -> Files:
    paths = (Path(SITE_PACKAGES, name) for name in distribution.files or [] if ".." not in name.parts)
    return {str(path.relative_to(SITE_PACKAGES)): path.read_bytes() for path in paths if path.is_file()}


async def install(line: str, index: str, constraints: list[str], replaceable: set[str]) -> None:
    """A bundled package gives way when it is asked for in another version, by the project or by a dependency."""
    while True:
        try:
            return await micropip.install(line, index_urls=index, constraints=constraints)
        except ValueError as error:
            clash = re.search(r"but (\S+)==\S+ is already installed", str(error))
            if not clash or clash[1] not in replaceable:
                raise
            replaceable.remove(clash[1])
            micropip.remove_mock_package(clash[1])


def constraints_in(requirements: list[str]) -> list[str]:
    constraints = []
    for line in requirements:
        with contextlib.suppress(InvalidRequirement):
            each = Requirement(line)
            if each.specifier and (each.marker is None or each.marker.evaluate({"extra": ""})):
                constraints.append(f"{each.name}{each.specifier}")
    return constraints


async def main(
    notify: Notify, requirements: list[str], index: str, bundled: dict[str, str], fixed: list[str]
) -> dict[str, object]:
    before = set(Path(SITE_PACKAGES).glob("*.dist-info"))
    for name, version in bundled.items():
        micropip.add_mock_package(name, version, modules={})

    unavailable, extras, replaceable = [], set(), set(bundled) - set(fixed)
    # One at a time, so that a failure has a name and spares the others.
    for line in requirements:
        notify(line)
        kept = set(replaceable)
        try:
            extras |= Requirement(line).extras
            wanted = [each for each in requirements if all(each != failed for failed, _ in unavailable)]
            await install(line, index, constraints_in(wanted), replaceable)
        except Exception as error:
            is_invalid = isinstance(error, InvalidRequirement)
            unavailable.append([line, "it is not a valid requirement" if is_invalid else explain(error)])
            for name in kept - replaceable:
                micropip.add_mock_package(name, bundled[name], modules={})
            replaceable = kept

    installed = sorted(set(Path(SITE_PACKAGES).glob("*.dist-info")) - before)
    each_files = [files_of(importlib.metadata.Distribution.at(path)) for path in installed]
    everything = {name: content for files in each_files for name, content in files.items()}
    Path(ARCHIVE).write_bytes(as_zip(everything | compiled(everything)))
    return {"packages": dict(describe(files, extras) for files in each_files), "unavailable": unavailable}
