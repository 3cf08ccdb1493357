"""Prepares an interpreter for a solution that is being tried or graded."""

import importlib
import sys
from pathlib import Path

from _tabwright import Notify
from _tabwright.cpython import child_state
from _tabwright.packing import SITE_PACKAGES


class Refusal:
    def __init__(self, forbidden: list[str]) -> None:
        self.forbidden = set(forbidden)

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        if name.partition(".")[0] in self.forbidden:
            raise ModuleNotFoundError(f"No module named {name!r}: it may not be used here", name=name)


def is_compiled(module: str) -> bool:
    root = Path(SITE_PACKAGES)
    return any(root.glob(f"{module}.*so")) or any((root / module).rglob("*.so"))


def main(_notify: Notify, modules: list[str], packages: list[str], forbidden: list[str], spares_parent: bool) -> None:
    importlib.invalidate_caches()
    # What one case does to a library must not reach the next, so each imports it anew, from cached bytecode.
    child_state.NOT_SHARED.update(modules, forbidden)
    # Compiled code can be loaded only once, and holds on to the packages that it uses. So these are then all shared.
    if not any(map(is_compiled, packages)):
        child_state.NOT_SHARED.update(packages)
    sys.dont_write_bytecode = False
    refusal = Refusal(forbidden)
    child_state.EXTRA_FINDERS.append(refusal)
    if spares_parent:
        return
    sys.meta_path.insert(0, refusal)
    for name in [name for name in sys.modules if name.partition(".")[0] in refusal.forbidden]:
        del sys.modules[name]
