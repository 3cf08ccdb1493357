"""Answers resolvelib's questions from what has been loaded, and loads more whenever that is not enough."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from packaging.specifiers import SpecifierSet
from packaging.version import Version
from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, ResolutionTooDeep, Resolver
from resolvelib.structs import RequirementInformation

from _tabwright.resolver.needs import Need
from _tabwright.resolver.releases import Form, Release
from _tabwright.resolver.sources import Sources

MAX_ROUNDS = 3000
MAX_FILES_READ = 1000
MAX_DOWNLOADED_BYTES = 400e6

Key = tuple[str, frozenset[str]]
Solution = dict[str, Release]


@dataclass(frozen=True)
class Candidate:
    """As in pip, `x[extra]` is a package of its own, which needs the same version of `x`."""

    release: Release
    extras: frozenset[str]

    @property
    def name(self) -> str:
        return self.release.name


@dataclass(frozen=True)
class Rules:
    # These are the bundled ones, whatever is asked for.
    fixed: frozenset[str]
    deadline: float
    # These must be releases that run.
    must_run: frozenset[str] = frozenset()
    # These may move from this release only to another wheel of its major version.
    near: Mapping[str, Release] = field(default_factory=dict)
    banned: frozenset[Release] = frozenset()
    max_files: int = MAX_FILES_READ
    max_bytes: float = MAX_DOWNLOADED_BYTES


class NotLoaded(Exception):
    """resolvelib cannot wait, so it is started again once this has been loaded."""

    def __init__(self, load: Callable[[], Awaitable[object]]) -> None:
        self.load = load


def is_exact(specifier: SpecifierSet) -> bool:
    return any(each.operator in ("==", "===") and not each.version.endswith("*") for each in specifier)


def allows(specifier: SpecifierSet, release: Release) -> bool:
    return specifier.contains(release.version, prereleases=True)


def with_bases(needs: Iterable[Need]) -> list[Need]:
    return [each for need in needs for each in dict.fromkeys([replace(need, extras=frozenset()), need])]


class Provider(AbstractProvider):
    def __init__(self, sources: Sources, rules: Rules) -> None:
        self.sources, self.rules = sources, rules
        self._offered: dict[str, list[Release]] = {}

    def identify(self, requirement_or_candidate: Need | Candidate) -> Key:
        return requirement_or_candidate.name, requirement_or_candidate.extras

    def get_preference(
        self,
        identifier: Key,
        resolutions: object,
        candidates: object,
        information: Mapping[Key, Iterator[RequirementInformation]],
        backtrack_causes: Sequence[RequirementInformation],
    ) -> tuple[object, ...]:
        name, extras = identifier
        asked = list(information[identifier])
        return (
            not any(is_exact(need.specifier) for need, _ in asked),
            all(name != need.name and (parent is None or name != parent.name) for need, parent in backtrack_causes),
            all(parent is not None for _, parent in asked),
            # Last, so that a bundled version gives way to the others and does not hold them back.
            name in self.sources.bundled,
            name,
            sorted(extras),
        )

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Need]],
        incompatibilities: Mapping[Key, Iterator[Candidate]],
    ) -> Callable[[], Iterator[Candidate]]:
        name, extras = identifier
        needs = [*requirements[identifier], *(requirements.get((name, frozenset()), ()) if extras else ())]
        rejected = set(incompatibilities[identifier])
        specifiers = {need.specifier for need in needs}
        return lambda: (
            candidate
            for release in self.releases(name, specifiers)
            if release not in self.rules.banned and (candidate := Candidate(release, extras)) not in rejected
        )

    def is_satisfied_by(self, requirement: Need, candidate: Candidate) -> bool:
        release = candidate.release
        return release.form == Form.ABSENT or release.name in self.rules.fixed or allows(requirement.specifier, release)

    def get_dependencies(self, candidate: Candidate) -> list[Need]:
        release = candidate.release
        if release.runs and release not in self.sources.requirements:
            raise NotLoaded(lambda: asyncio.gather(*map(self.sources.load_requirements, self._batch(release))))
        needs = with_bases(self.sources.needs_of(release, candidate.extras)) if release.runs else []
        is_tied = candidate.extras and release.form != Form.ABSENT
        return [Need(release.name, SpecifierSet(f"=={release.version}")), *needs] if is_tied else needs

    def releases(self, name: str, specifiers: set[SpecifierSet]) -> Iterator[Release]:
        """The best first. The index is asked only once the bundled version will not do."""
        bundled = self.sources.bundled.get(name)
        if bundled and (name in self.rules.fixed or all(allows(each, bundled) for each in specifiers)):
            yield bundled
        if name in self.rules.fixed:
            return
        if name not in self.sources.listings:
            raise NotLoaded(lambda: self.sources.load_listing(name))
        listed = self.sources.listings[name].releases
        if bundled:
            listed = [each for each in listed if each.version != bundled.version]
        matching = listed
        for specifier in specifiers:
            matching = [each for each in matching if allows(specifier, each)]
        if not any(map(is_exact, specifiers)):
            matching = [each for each in matching if not each.is_yanked]

        running = [each for each in matching if each.runs]
        has_bundled = bundled is not None and all(allows(each, bundled) for each in specifiers)
        if not any(each.prereleases for each in specifiers):
            final = [each for each in running if not each.version.is_prerelease]
            running = final if final or has_bundled else running
        if near := self.rules.near.get(name):
            running = [each for each in running if each.version.major == near.version.major]
            running = [each for each in running if each.form != Form.SOURCE or each == near]
            running.sort(key=lambda each: (each != near, each.form != Form.DISTRIBUTION))
        self._offered[name] = running
        yield from running

        if name in self.rules.must_run:
            return
        unusable = [each for each in matching if not each.runs]
        yield from sorted(unusable, key=lambda each: (not each.may_recover, each.version.is_prerelease))
        if not matching and not has_bundled:
            yield from self._absence(name, specifiers, [*listed, *filter(None, [bundled])])

    def _absence(self, name: str, specifiers: set[SpecifierSet], known: list[Release]) -> Iterator[Release]:
        """A need that nothing meets is left out. Needs that can each be met, but not together, are a conflict."""
        failure = self.sources.listings[name].failure
        for specifier in sorted(specifiers, key=str):
            if not any(allows(specifier, each) and (is_exact(specifier) or not each.is_yanked) for each in known):
                python = "Python {}.{}".format(*self.sources.target.python.release)
                reason = str(failure or f"the index has no {name}{specifier} for {python}")
                may_recover = failure is not None and failure.may_recover
                yield Release(name, Version("0"), Form.ABSENT, reason=reason, may_recover=may_recover)
                return

    def _batch(self, release: Release) -> list[Release]:
        """The further a search has gone back through a package's versions, the more of them are read at once."""
        offered = self._offered.get(release.name, [])
        unread = [each for each in offered if each not in self.sources.requirements and each.version < release.version]
        ahead = min(len(offered) - len(unread) - 1, 15 if release.metadata_url else 3)
        return [release, *(each for each in unread[: max(ahead, 0)] if each.form == release.form)]

    async def look_ahead(self, roots: list[Need]) -> None:
        """Loads the first choices side by side, which are most often all that resolving needs."""
        seen: set[Key] = set()

        async def visit(need: Need) -> None:
            if self.identify(need) in seen or self.is_spent():
                return
            seen.add(self.identify(need))
            specifiers = {each.specifier for each in [need, *roots] if each.name == need.name}
            while True:
                try:
                    first = next(self.releases(need.name, specifiers), None)
                    needs = self.get_dependencies(Candidate(first, need.extras)) if first else []
                    break
                except NotLoaded as missing:
                    await missing.load()
            await asyncio.gather(*map(visit, needs))

        await asyncio.gather(*map(visit, roots))

    def is_spent(self) -> bool:
        return (
            len(self.sources.requirements) > self.rules.max_files
            or self.sources.downloaded_bytes > self.rules.max_bytes
            or time.monotonic() > self.rules.deadline
        )


class Deadline(BaseReporter):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def rejecting_candidate(self, criterion: object, candidate: object) -> None:
        if time.monotonic() > self.rules.deadline:
            raise ResolutionTooDeep(MAX_ROUNDS)


async def solve(roots: Iterable[Need], sources: Sources, rules: Rules) -> Solution:
    """Raises resolvelib's `ResolutionImpossible` or `ResolutionTooDeep`."""
    needs = with_bases(roots)
    provider = Provider(sources, rules)
    await provider.look_ahead(needs)
    while True:
        try:
            chosen = Resolver(provider, Deadline(rules)).resolve(needs, max_rounds=MAX_ROUNDS).mapping
        except NotLoaded as missing:
            if provider.is_spent():
                raise ResolutionTooDeep(MAX_ROUNDS) from None
            await missing.load()
        except RecursionError:
            # resolvelib can go round a cycle of dependencies for ever.
            raise ResolutionTooDeep(MAX_ROUNDS) from None
        else:
            break
    # In a cycle of dependencies, resolvelib can lose sight of a need. Either that is met, or its version must go.
    for candidate in chosen.values():
        for need in provider.get_dependencies(candidate):
            other = chosen.get(provider.identify(need))
            if other is None or not provider.is_satisfied_by(need, other):
                try:
                    return await solve([*needs, need], sources, rules)
                except ResolutionImpossible:
                    return await solve(needs, sources, replace(rules, banned=rules.banned | {candidate.release}))
    return {each.name: each.release for each in chosen.values() if not each.extras}
