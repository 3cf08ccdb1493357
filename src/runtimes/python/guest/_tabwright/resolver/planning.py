"""Decides what is installed for a project's requirements, and what must be said about those that cannot be met."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from resolvelib import ResolutionError, ResolutionImpossible

from _tabwright.packing import LINUX
from _tabwright.resolver.needs import Need, applies, need_of
from _tabwright.resolver.provider import Rules, Solution, allows, solve
from _tabwright.resolver.releases import Form, Release
from _tabwright.resolver.sources import Sources

MAX_SECONDS = 120
# What one search for an older version, which does without a package that cannot be had, may read.
OLDER_FILES, OLDER_BYTES = 50, 20e6


@dataclass(frozen=True)
class Line:
    text: str
    path: str
    need: Need

    def loosened(self) -> "Line":
        return replace(self, need=replace(self.need, specifier=SpecifierSet()))


@dataclass(frozen=True)
class Edge:
    parent: Release | None
    need: Need
    release: Release
    # The line is of no use without it.
    is_vital: bool


def conflict_in(error: ResolutionImpossible) -> str:
    """Of the many versions of a package that may have been tried, only the newest is named."""
    causes: dict[tuple[str, str], str] = {}
    for need, parent in error.causes:
        if need.specifier and not (parent and parent.name == need.name):
            asker = f"{parent.release} needs" if parent else "the project asks for"
            causes.setdefault((parent.name if parent else str(need), need.name), f"{asker} {need}")
    return ", and ".join(sorted(causes.values())[:4]) or "no set of versions meets them all"


class Planner:
    def __init__(self, sources: Sources, fixed: list[str]) -> None:
        self.sources = sources
        self.rules = Rules(frozenset(fixed), time.monotonic() + MAX_SECONDS)
        self.lines: list[Line] = []
        self.solution: Solution = {}
        self.problems: dict[str, dict[str, object]] = {}
        self.held_back: set[str] = set()

    async def plan(self, declared: list[tuple[str, str]]) -> dict[str, object]:
        """`declared` has each line with its file. Of two lines in conflict, the earlier is kept."""
        await self.add(list(self.parse(declared)))
        await self.try_older_versions()
        await self.try_other_versions()
        for line in self.lines:
            self.report_gaps(line)

        chosen = sorted(self.solution.values(), key=lambda each: each.name)
        fetched = [each for each in chosen if each.runs and each.form != Form.BUNDLED]
        libraries = dict.fromkeys(library for each in fetched for library in self.sources.libraries_of(each))
        return {
            "bundled": [each.name for each in chosen if each.name in self.sources.bundled and each not in fetched],
            "fetched": [self.describe(each) for each in [*fetched, *libraries]],
            "problems": list(self.problems.values()),
            "notes": list(self.notes()),
        }

    def parse(self, declared: list[tuple[str, str]]) -> Iterator[Line]:
        for text, path in declared:
            try:
                requirement = Requirement(text)
            except InvalidRequirement:
                self.report(text, "unavailable", "it is not a valid requirement")
                continue
            if applies(requirement, self.sources.target, LINUX):
                yield Line(text, path, need_of(requirement))

    def report(self, line: str, kind: str, reason: str, **more: object) -> None:
        self.problems.setdefault(line, {"line": line, "kind": kind, "reason": reason, **more})

    async def attempt(self, lines: list[Line], rules: Rules | None = None) -> Solution | ResolutionError:
        try:
            return await solve([line.need for line in lines], self.sources, rules or self.rules)
        except ResolutionError as error:
            return error

    async def add(self, lines: list[Line]) -> None:
        """Adds all at once if they agree. Otherwise it halves them, to find those that do not."""
        result = await self.attempt([*self.lines, *lines])
        if isinstance(result, dict):
            self.lines, self.solution = [*self.lines, *lines], result
        elif len(lines) > 1:
            await self.add(lines[: len(lines) // 2])
            await self.add(lines[len(lines) // 2 :])
        else:
            await self.set_aside(lines[0], result)

    async def set_aside(self, line: Line, error: ResolutionError) -> None:
        if isinstance(error, ResolutionImpossible):
            alone = await self.attempt([*(each for each in self.lines if each.path == line.path), line])
            is_in_one_file = isinstance(alone, ResolutionImpossible)
            self.report(line.text, "conflicting", conflict_in(error), isInOneFile=is_in_one_file)
        else:
            self.report(line.text, "unavailable", "no set of versions was found within the limits of the search")
        # With some version of it, the tests can still say something.
        if line.need.specifier:
            await self.add([line.loosened()])

    def edges(self, line: Line, solution: Solution) -> list[Edge]:
        """All that a line brings, the nearest first."""
        edges = [Edge(None, line.need, solution[line.need.name], True)]
        seen = set()
        for edge in edges:
            release = edge.release
            for extras in dict.fromkeys([frozenset(), edge.need.extras]):
                if release.runs and (release, extras, edge.is_vital) not in seen:
                    seen.add((release, extras, edge.is_vital))
                    edges += [
                        Edge(release, need, solution[need.name], edge.is_vital and not need.is_optional)
                        for need in self.sources.needs_of(release, extras)
                        if need.name in solution
                    ]
        return edges

    def gaps(self, line: Line, solution: Solution) -> list[Edge]:
        """Why the line would not work: something is missing, or it is a plugin for another pytest."""
        return [
            edge
            for edge in self.edges(line, solution)
            if edge.is_vital and (not edge.release.runs or (edge.need.name == "pytest" and self.is_overruled(edge)))
        ]

    def is_overruled(self, edge: Edge) -> bool:
        return (
            edge.parent is not None
            and edge.need.name in self.rules.fixed
            and not allows(edge.need.specifier, edge.release)
        )

    def missing(self, solution: Solution) -> set[str]:
        return {gap.need.name for line in self.lines for gap in self.gaps(line, solution) if not gap.release.runs}

    async def try_older_versions(self) -> None:
        """A package that has come to need something compiled may have a recent version that does not."""
        for name in sorted(self.missing(self.solution) - {line.need.name for line in self.lines}):
            if name not in self.missing(self.solution):
                continue
            running = {each.name: each for each in self.solution.values() if each.runs}
            rules = replace(
                self.rules,
                must_run=frozenset([name, *running]),
                near={each.name: each for each in running.values() if each.name not in self.sources.bundled},
                max_files=len(self.sources.requirements) + OLDER_FILES,
                max_bytes=self.sources.downloaded_bytes + OLDER_BYTES,
            )
            result = await self.attempt(self.lines, rules)
            if isinstance(result, dict) and self.missing(result) < self.missing(self.solution):
                self.held_back |= {
                    each for each in running if each in result and result[each].version < running[each].version
                }
                self.solution, self.rules = result, replace(self.rules, must_run=self.rules.must_run | {name})

    async def try_other_versions(self) -> None:
        """Where the version asked for cannot run here and another can, that one stands in."""
        gaps = {line: self.gaps(line, self.solution) for line in self.lines if line.need.specifier}
        # A version that does not exist is the project's mistake, and only a bundled package needs no index to stand in.
        broken = [
            line
            for line, found in gaps.items()
            if found and (line.need.name in self.sources.bundled or found[0].release.form != Form.ABSENT)
        ]
        while broken:
            lines = [line.loosened() if line in broken else line for line in self.lines]
            result = await self.attempt(lines)
            if not isinstance(result, dict):
                return
            mended = [line for line in broken if not self.gaps(line.loosened(), result)]
            if mended == broken:
                for line in broken:
                    used, gap = result[line.need.name], gaps[line][0]
                    if not allows(line.need.specifier, used):
                        self.report_gap(line, "substituted", gap, used=str(used))
                self.lines, self.solution = lines, result
                return
            broken = mended

    def report_gap(self, line: Line, kind: str, gap: Edge, **more: object) -> None:
        cause = gap.release.reason or f"the tests run on {gap.release}"
        reason = f"{gap.parent} needs {gap.need}, and {cause}" if gap.parent else cause
        self.report(line.text, kind, reason, mayRecover=gap.release.may_recover, **more)

    def report_gaps(self, line: Line) -> None:
        missing = [edge for edge in self.edges(line, self.solution) if not edge.release.runs]
        for gap in sorted(missing, key=lambda each: (not each.is_vital, each.need.name in self.sources.bundled)):
            if stand_in := self.sources.bundled.get(gap.need.name):
                self.report_gap(line, "substituted", gap, used=str(stand_in))
            else:
                self.report_gap(line, "unavailable" if gap.is_vital else "partial", gap)

    def describe(self, release: Release) -> dict[str, object]:
        """With a line that brings it, to blame if its file cannot be had."""
        line = next(
            line
            for line in sorted(self.lines, key=lambda each: each.need.name != release.name)
            for edge in self.edges(line, self.solution)
            if release in (edge.release, *self.sources.libraries_of(edge.release))
        )
        facts = {"name": release.name, "version": str(release.version), "form": release.form.name}
        return facts | {"url": release.url, "line": line.text}

    def notes(self) -> Iterator[str]:
        edges = [edge for line in self.lines for edge in self.edges(line, self.solution)]
        older = [
            str(release)
            for name, release in sorted(self.solution.items())
            if release.runs and (name in self.held_back or self.has_newer(release, edges))
        ]
        if older:
            yield f"The checks use {', '.join(older)}, since what pip would choose on Linux cannot run in a browser."
        for edge in dict.fromkeys(replace(each, is_vital=True) for each in edges if self.is_overruled(each)):
            yield f"{edge.parent} asks for {edge.need}, and the checks use {edge.release}."

    def has_newer(self, release: Release, edges: list[Edge]) -> bool:
        if release.form == Form.BUNDLED:
            return False
        specifiers = {edge.need.specifier for edge in edges if edge.need.name == release.name}
        return any(
            not (each.runs or each.is_yanked or each.version.is_prerelease)
            and (each.version > release.version or release.version.is_prerelease)
            and all(allows(specifier, each) for specifier in specifiers)
            for each in self.sources.listings[release.name].releases
        )
