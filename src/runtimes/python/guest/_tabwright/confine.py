"""Prepares an interpreter for a solution that is being tried or graded."""

import importlib
import sys

from _tabwright import Notify
from _tabwright.cpython import child_state


class Refusal:
    def __init__(self, forbidden: list[str]) -> None:
        self.forbidden = set(forbidden)

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        if name.partition(".")[0] in self.forbidden:
            raise ModuleNotFoundError(f"No module named {name!r}: it may not be used here", name=name)


def main(_notify: Notify, modules: list[str], forbidden: list[str], spares_parent: bool) -> None:
    importlib.invalidate_caches()
    # What one case does to a library must not reach the next, so each imports it anew, from cached bytecode.
    child_state.NOT_SHARED.update(modules, forbidden)
    sys.dont_write_bytecode = False
    refusal = Refusal(forbidden)
    child_state.EXTRA_FINDERS.append(refusal)
    if spares_parent:
        return
    sys.meta_path.insert(0, refusal)
    for name in [name for name in sys.modules if name.partition(".")[0] in refusal.forbidden]:
        del sys.modules[name]
