"""Where packages come from: the bundle, the index and Pyodide's distribution. Remembers all that it has loaded."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from email.parser import BytesParser
from typing import Any

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from _tabwright.resolver.needs import Need, needs_in
from _tabwright.resolver.releases import Form, Release, Target, releases_on
from _tabwright.resolver.unpacking import Refused, metadata_in

# Gives None for what does not exist, and raises `Refused`.
Fetch = Callable[[str], Awaitable[bytes | None]]
MAX_KEPT_BYTES = 100e6


@dataclass
class Listing:
    releases: list[Release]
    # Set if the index gave no page.
    failure: Refused | None = None


class Sources:
    def __init__(
        self, fetch: Fetch, index: str, distribution: str, lock: dict[str, Any], bundled: dict[str, dict[str, Any]]
    ) -> None:
        self.fetch, self.index, self.distribution = fetch, index, distribution
        self.target = Target(lock["info"])
        self.locked = {canonicalize_name(name): entry for name, entry in lock["packages"].items()}
        self.bundled = {name: Release(name, Version(each["version"]), Form.BUNDLED) for name, each in bundled.items()}
        self.listings: dict[str, Listing] = {}
        self.requirements = {self.bundled[name]: each["requirements"] for name, each in bundled.items()}
        self.downloaded_bytes = 0
        self._needs: dict[tuple[Release, frozenset[str]], list[Need]] = {}
        self._kept: dict[str, bytes] = {}
        self._tasks: dict[object, asyncio.Future[None]] = {}

    async def use_mirrored_lock(self) -> None:
        """A copy of the distribution says itself what it holds. Where there is none, nothing comes from it."""
        try:
            lock = json.loads(await self.fetch(f"{self.distribution}pyodide-lock.json") or b"")
            self.locked = {canonicalize_name(name): entry for name, entry in lock["packages"].items()}
        except (Refused, ValueError, KeyError, TypeError):
            self.locked = {}

    def load_listing(self, name: str) -> Awaitable[None]:
        return self._once(name, lambda: self._load_listing(name))

    def load_requirements(self, release: Release) -> Awaitable[None]:
        return self._once(release, lambda: self._load_requirements(release))

    def needs_of(self, release: Release, extras: frozenset[str]) -> list[Need]:
        if (release, extras) not in self._needs:
            needs = list(needs_in(self.requirements[release], extras, self.target))
            if release.form == Form.DISTRIBUTION and not extras:
                # The lock file says what this build cannot do without, and the metadata which versions.
                locked = [name for name in self._locked_needs(release.name) if not self._is_library(name)]
                needs = [replace(need, is_optional=need.name not in locked) for need in needs]
                needs += [Need(name) for name in locked]
            self._needs[release, extras] = needs
        return self._needs[release, extras]

    def libraries_of(self, release: Release) -> list[Release]:
        """The shared libraries that it links to. They are never looked for in the index."""
        names = [release.name] if release.form == Form.DISTRIBUTION else []
        for name in names:
            names += [each for each in self._locked_needs(name) if self._is_library(each) and each not in names]
        return [self._locked_release(name) for name in names[1:]]

    async def download(self, release: Release) -> bytes:
        content = self._kept.get(release.url) or await self.fetch(release.url)
        if content is None:
            raise Refused(f"the file of {release} is missing from its server", may_recover=True)
        self.downloaded_bytes += len(content)
        if sum(map(len, self._kept.values())) < MAX_KEPT_BYTES:
            self._kept[release.url] = content
        return content

    def _once(self, key: object, load: Callable[[], Awaitable[None]]) -> Awaitable[None]:
        if key not in self._tasks:
            self._tasks[key] = asyncio.ensure_future(load())
        return self._tasks[key]

    def _locked_needs(self, name: str) -> list[str]:
        return [canonicalize_name(each) for each in self.locked[name]["depends"]]

    def _is_library(self, name: str) -> bool:
        return name in self.locked and self.locked[name].get("package_type") == "shared_library"

    def _locked_release(self, name: str) -> Release:
        entry = self.locked[name]
        try:
            version = Version(entry["version"])
        except InvalidVersion:
            version = Version("0")
        url = f"{self.distribution}{entry['file_name']}#sha256={entry['sha256']}"
        return Release(name, version, Form.DISTRIBUTION, url)

    async def _load_listing(self, name: str) -> None:
        url = f"{self.index}/{name}/"
        try:
            if not self.index:
                raise Refused("no package index is set")
            page = await self.fetch(url)
            listing = Listing(releases_on(page, url, name, self.target) if page else [])
        except Refused as failure:
            self.listings[name] = Listing([], failure)
            return
        except (ValueError, KeyError, TypeError, AttributeError):
            self.listings[name] = Listing([], Refused(f"the index's page of {name} cannot be read", may_recover=True))
            return
        if not page:
            listing.failure = Refused(f"the index has no {name}")
        if name in self.locked and not self._is_library(name):
            listing.releases.append(self._locked_release(name))
        listing.releases.sort(key=lambda each: (each.version, -each.form), reverse=True)
        self.listings[name] = listing

    async def _load_requirements(self, release: Release) -> None:
        try:
            metadata = await self._published_metadata(release) or metadata_in(release, await self.download(release))
        except Refused as refusal:
            self._withdraw(release, refusal)
        else:
            headers = BytesParser().parsebytes(metadata, headersonly=True)
            self.requirements[release] = [str(line) for line in headers.get_all("Requires-Dist", [])]

    async def _published_metadata(self, release: Release) -> bytes | None:
        try:
            return await self.fetch(release.metadata_url) if release.metadata_url else None
        except Refused:
            return None

    def _withdraw(self, release: Release, refusal: Refused) -> None:
        """Older files of its kind go with it: trying each would be slow, and could end on a far older version."""
        listing = self.listings[release.name]
        listing.releases = [
            replace(each, form=Form.UNUSABLE, reason=str(refusal), may_recover=refusal.may_recover)
            if each.form == release.form and each.version <= release.version and each not in self.requirements
            else each
            for each in listing.releases
        ]
