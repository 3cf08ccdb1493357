"""What a project or a package requires, with markers judged as on Linux."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from _tabwright.packing import LINUX
from _tabwright.resolver.releases import Target

BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "platform_machine": "wasm32"}
# Extras bring these to serve on a socket, to deploy or to use the browser's network. None of that happens here.
POINTLESS = {"fastapi-cli", "fastar", "httptools", "httpx2-jsfetch", "uvloop", "watchfiles"}


@dataclass(frozen=True)
class Need:
    name: str
    specifier: SpecifierSet = SpecifierSet()
    extras: frozenset[str] = frozenset()
    # It comes from an extra or depends on the platform, so whatever asks for it is of use without it.
    is_optional: bool = False

    def __str__(self) -> str:
        return f"{self.name}{self.specifier}"


def need_of(requirement: Requirement, is_optional: bool = False) -> Need:
    extras = frozenset(map(canonicalize_name, requirement.extras))
    return Need(canonicalize_name(requirement.name), requirement.specifier, extras, is_optional)


def applies(requirement: Requirement, target: Target, platform: dict[str, str], extra: str = "") -> bool:
    python = {
        "python_version": f"{target.python.major}.{target.python.minor}",
        "python_full_version": str(target.python),
        "implementation_version": str(target.python),
    }
    try:
        return requirement.marker is None or requirement.marker.evaluate(platform | python | {"extra": extra})
    except (ValueError, KeyError):
        return False


def needs_in(lines: Iterable[str], extras: frozenset[str], target: Target) -> Iterator[Need]:
    """A package's own needs, or else those that these extras add.

    What it asks for only in a browser counts too, since its code will see that it is in one.
    """
    for line in lines:
        if not extras and "extra ==" in line and " or " not in line:
            continue
        try:
            each = Requirement(line)
        except InvalidRequirement:
            continue
        on_linux, here = applies(each, target, LINUX), applies(each, target, BROWSER)
        if extras:
            is_needed = not (on_linux or here) and any(applies(each, target, LINUX, extra) for extra in extras)
        else:
            is_needed = on_linux or here
        need = need_of(each, is_optional=not (on_linux and here))
        if is_needed and not (need.is_optional and need.name in POINTLESS):
            yield need
