"""Resolves requirements and packs the chosen files, in an interpreter that runs no code of a project or a package."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging.version import Version
from pyodide.http import pyfetch

from _tabwright import Notify
from _tabwright.packing import SITE_PACKAGES, as_zip, compiled, modules_in
from _tabwright.resolver.planning import Planner
from _tabwright.resolver.releases import Form, Release
from _tabwright.resolver.sources import Sources
from _tabwright.resolver.unpacking import Refused, installed_files

ARCHIVE = "/tmp/package.zip"
ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1, */*;q=0.01"
# The page's own answers, whose text is a reason. See package-fetch.ts.
TOO_LARGE, WRONG_HASH = 413, 412
# Seldom imported, and compiled when they are.
SOURCE_ONLY = re.compile(
    r"(^|/)(tests|locale|_examples|f2py|_vendor)/|^django/contrib/(gis|postgres)/|^faker/providers/\w+/(?!en)\w+/"
)
MAX_COMPILED_BYTES = 12e6

sources: Sources


async def fetch(url: str) -> bytes | None:
    address = urlsplit(url)
    is_page = url.endswith("/")
    name = unquote(address.path.rstrip("/").rpartition("/")[2])
    try:
        response = await pyfetch(url, headers={"accept": ACCEPT if is_page else "*/*"})
    except OSError as error:
        # An index that answers 404 without CORS headers looks just like one that is down.
        if is_page:
            raise Refused(f"{name} is not in the index, or {sources.index} cannot be reached", True) from error
        raise Refused(f"{name} could not be fetched from {address.netloc}", True) from error
    if response.status in (404, 410):
        return None
    if response.status in (TOO_LARGE, WRONG_HASH):
        raise Refused(f"{name} {await response.string()}", response.status == WRONG_HASH)
    if not response.ok:
        raise Refused(f"{address.netloc} answered {response.status} for {name}", True)
    return await response.bytes()


async def main(
    _notify: Notify, lines: list[tuple[str, str]], index: str, mirror: str | None, fixed: list[str]
) -> dict[str, object]:
    global sources
    known = json.loads(Path(SITE_PACKAGES, "resolver.json").read_bytes())
    sources = Sources(fetch, index, mirror or known["distribution"], known["lock"], known["bundled"])
    if mirror:
        await sources.use_mirrored_lock()
    return await Planner(sources, fixed).plan(lines)


async def pack(_notify: Notify, name: str, version: str, form: str, url: str) -> dict[str, Any]:
    """Leaves one of the files that `main` chose in ARCHIVE, with its bytecode."""
    release = Release(name, Version(version), Form[form], url)
    try:
        files = installed_files(release, await sources.download(release))
    except Refused as refusal:
        return {"reason": str(refusal), "mayRecover": refusal.may_recover}
    code, total = {}, 0
    # The modules nearest the top are the likeliest to be imported.
    for path in sorted(files, key=lambda each: each.count("/")):
        if path.endswith(".py") and not SOURCE_ONLY.search(path) and total < MAX_COMPILED_BYTES:
            code[path], total = files[path], total + len(files[path])
    Path(ARCHIVE).write_bytes(as_zip(files | compiled(code)))
    # Linux has time zones of its own, so a package need not ask for them there.
    return {"modules": modules_in(files), "usesZones": any(b"zoneinfo" in source for source in code.values())}
