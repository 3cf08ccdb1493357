"""Installs requirements from a package index with micropip, in an interpreter that runs no project code."""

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


async def main(notify: Notify, requirements: list[str], index: str, bundled: dict[str, str]) -> dict[str, object]:
    before = set(Path(SITE_PACKAGES).glob("*.dist-info"))
    for name, version in bundled.items():
        micropip.add_mock_package(name, version, modules={})

    unavailable, extras = [], set()
    # One at a time, so that a failure has a name and spares the others.
    for line in requirements:
        notify(line)
        try:
            extras |= Requirement(line).extras
            await micropip.install(line, index_urls=index)
        except InvalidRequirement:
            unavailable.append([line, "it is not a valid requirement"])
        except Exception as error:
            unavailable.append([line, explain(error)])

    installed = sorted(set(Path(SITE_PACKAGES).glob("*.dist-info")) - before)
    each_files = [files_of(importlib.metadata.Distribution.at(path)) for path in installed]
    everything = {name: content for files in each_files for name, content in files.items()}
    Path(ARCHIVE).write_bytes(as_zip(everything | compiled(everything)))
    return {"packages": dict(describe(files, extras) for files in each_files), "unavailable": unavailable}
