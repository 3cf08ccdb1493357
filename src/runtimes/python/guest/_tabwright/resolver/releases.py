"""The versions of a package that an index lists, and the form in which each could be had here."""

import json
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urldefrag, urljoin

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.tags import Tag, compatible_tags, cpython_tags, parse_tag
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

# These fall back to Python when their compiled files are missing, and some of their releases have no pure wheel.
RUN_WITHOUT_EXTENSIONS = {
    *("aiohttp", "charset-normalizer", "frozenlist", "lazy-object-proxy", "markupsafe", "msgpack", "multidict"),
    *("propcache", "pyrsistent", "pyyaml", "simplejson", "sqlalchemy", "tornado", "watchdog", "websockets", "wrapt"),
    *("yarl", "zope-interface"),
}
# Pure Python, but importing it here raises an error that no `except ImportError` is ready for.
REFUSE_THE_BROWSER = {"trio"}
SOURCE_SUFFIXES = (".tar.gz", ".zip")


class Form(IntEnum):
    """Of one version, the first is the best."""

    BUNDLED = 0
    WHEEL = 1
    DISTRIBUTION = 2
    LINUX_WHEEL = 3
    SOURCE = 4
    # It exists, so it takes part in resolving as it would on Linux, but nothing is installed.
    UNUSABLE = 5
    ABSENT = 6


@dataclass(frozen=True)
class Release:
    name: str
    version: Version
    form: Form
    # With `#sha256=`, if that is known.
    url: str = field(default="", compare=False)
    metadata_url: str = field(default="", compare=False)
    is_yanked: bool = field(default=False, compare=False)
    # Why it cannot be installed, and whether a later try could go better.
    reason: str = field(default="", compare=False)
    may_recover: bool = field(default=False, compare=False)

    @property
    def runs(self) -> bool:
        return self.form < Form.UNUSABLE

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


class Target:
    """The interpreter, from the `info` of Pyodide's lock file."""

    def __init__(self, info: dict[str, str]) -> None:
        self.python = Version(info["python"])
        short = self.python.release[:2]
        interpreter = "cp{}{}".format(*short)
        platforms = [f"{family}_{info['abi_version']}_wasm32" for family in ("pyemscripten", "pyodide")]
        self.tags = {*cpython_tags(short, [interpreter], platforms), *compatible_tags(short, interpreter, platforms)}
        self.allows = cache(self._allows)

    def _allows(self, requires_python: str) -> bool:
        try:
            return SpecifierSet(requires_python).contains(self.python)
        except InvalidSpecifier:
            return True


class Links(HTMLParser):
    """Reads an index's HTML page into the shape of its JSON one."""

    def __init__(self) -> None:
        super().__init__()
        self.files: list[dict[str, Any]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        if tag != "a" or not found.get("href"):
            return
        url, fragment = urldefrag(found["href"])
        self.files.append(
            {
                "filename": url.partition("?")[0].rpartition("/")[2].replace("%2B", "+").replace("%21", "!"),
                "url": url,
                "hashes": dict([fragment.partition("=")[::2]]),
                "requires-python": found.get("data-requires-python"),
                "yanked": "data-yanked" in found,
                "core-metadata": found.get("data-core-metadata", found.get("data-dist-info-metadata", "false"))
                != "false",
            }
        )


def files_on(page: bytes) -> list[dict[str, Any]]:
    text = page.decode("utf-8-sig", errors="replace")
    if text.lstrip().startswith("{"):
        return json.loads(text)["files"]
    links = Links()
    links.feed(text)
    return links.files


tags_in = cache(parse_tag)


def parts_of(name: str, filename: str) -> tuple[str, frozenset[Tag] | None] | None:
    """A file's version, and its tags if it is a wheel. None if it is no release of this package."""
    if filename.endswith(".whl"):
        parts = filename.removesuffix(".whl").split("-")
        is_ours = len(parts) in (5, 6) and all(parts) and canonicalize_name(parts[0]) == name
        return (parts[1], tags_in("-".join(parts[-3:]))) if is_ours else None
    for suffix in SOURCE_SUFFIXES:
        project, _, version = filename.removesuffix(suffix).rpartition("-")
        if filename.endswith(suffix) and canonicalize_name(project) == name:
            return version, None
    return None


def form_of(name: str, tags: frozenset[Tag] | None, target: Target) -> Form:
    if name in REFUSE_THE_BROWSER:
        return Form.UNUSABLE
    if tags is None:
        return Form.SOURCE
    if not target.tags.isdisjoint(tags):
        return Form.WHEEL
    is_for_linux = any("linux" in tag.platform and tag.interpreter.startswith(("cp3", "py3")) for tag in tags)
    return Form.LINUX_WHEEL if is_for_linux and name in RUN_WITHOUT_EXTENSIONS else Form.UNUSABLE


def releases_on(page: bytes, page_url: str, name: str, target: Target) -> list[Release]:
    """The best file of each version."""
    files = []
    for file in files_on(page):
        try:
            if parts := parts_of(name, file["filename"]):
                files.append((file, *parts))
        except ValueError:
            continue
    # The source of a package that has compiled wheels needs a compiler, also in versions from before it had any.
    is_compiled = any(tag.platform != "any" for _, _, tags in files for tag in tags or ())
    best: dict[str, tuple[tuple[bool, Form], dict[str, Any]]] = {}
    for file, version, tags in files:
        form = Form.UNUSABLE if tags is None and is_compiled else form_of(name, tags, target)
        rank = (bool(file.get("yanked")), form)
        if (version not in best or rank < best[version][0]) and target.allows(file.get("requires-python") or ""):
            best[version] = rank, file

    releases = []
    for text, ((is_yanked, form), file) in best.items():
        try:
            version = Version(text)
        except InvalidVersion:
            continue
        url = urldefrag(urljoin(page_url, file["url"])).url
        digest = (file.get("hashes") or {}).get("sha256")
        has_metadata = form != Form.SOURCE and (file.get("core-metadata") or file.get("dist-info-metadata"))
        releases.append(
            Release(
                name,
                version,
                form,
                url=f"{url}#sha256={digest}" if digest else url,
                metadata_url=f"{url}.metadata" if has_metadata and "?" not in url else "",
                is_yanked=is_yanked,
                reason=f"{name} {version} has no build that runs in a browser" if form == Form.UNUSABLE else "",
            )
        )
    return releases
