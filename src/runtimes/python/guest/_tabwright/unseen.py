"""Keeps what was imported ahead of time from standing in for an import that the project forgot.

`import sqlalchemy` alone must not be enough for `sqlalchemy.orm`. So such a submodule is taken off its package until
something imports it, or imports a module that would have. It stays in `sys.modules`, and never runs twice.
"""

import builtins
import contextlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import _bootstrap
from importlib.machinery import ModuleSpec
from types import ModuleType

# What each module imported as it ran.
imports: dict[str, set[str]] = {}
# The modules that a native process would not have imported yet.
unseen: dict[str, ModuleSpec] = {}
# Those of them that are off their package, each with the package's names.
detached: dict[str, tuple[dict[str, object], ModuleType]] = {}


class UnseenSpec(ModuleSpec):
    @property
    def _initializing(self) -> bool:
        """Every import of a loaded module asks this. A hook on `__import__` would show in tracebacks and warnings."""
        reveal(brought_by(self.name))
        return False


def names_of(module: object) -> dict[str, object]:
    """A lazy module would answer `getattr` by importing."""
    return object.__getattribute__(module, "__dict__") if issubclass(type(module), ModuleType) else {}


def brought_by(name: str) -> set[str]:
    found, waiting = {name}, [name]
    for each in waiting:
        new = {each.rpartition(".")[0], *imports.get(each, ())} - found
        found |= new
        waiting += new
    return found


def reveal(names: Iterable[str]) -> None:
    for name in unseen.keys() & names:
        unseen.pop(name).__class__ = ModuleSpec
        if name in detached:
            siblings, module = detached.pop(name)
            siblings.setdefault(name.rpartition(".")[2], module)


def conceal(names: Iterable[str]) -> None:
    brought: dict[str, set[str]] = {}
    for name in names:
        module = sys.modules.get(name)
        spec = names_of(module).get("__spec__")
        if type(spec) is not ModuleSpec or spec.name != name:
            continue
        spec.__class__ = UnseenSpec
        unseen[name] = spec
        package, _, attribute = name.rpartition(".")
        siblings = names_of(sys.modules.get(package))
        if siblings.get(attribute) is module:
            if package not in brought:
                brought[package] = brought_by(package)
            if name not in brought[package]:
                detached[name] = (siblings, siblings.pop(attribute))


def forget(name: str) -> None:
    module = sys.modules.pop(name)
    imports.pop(name, None)
    package, _, attribute = name.rpartition(".")
    siblings = names_of(sys.modules.get(package))
    if attribute in siblings and siblings[attribute] is module:
        del siblings[attribute]


@contextlib.contextmanager
def importing_unseen() -> Iterator[None]:
    """Conceals all that is imported within."""
    seen = sys.modules.keys() - unseen.keys()
    real_import, real_load = builtins.__import__, _bootstrap._find_and_load
    loading = [""]

    def note(*names: str) -> None:
        if loading[-1]:
            imports.setdefault(loading[-1], set()).update(names)
        # A package's `__getattr__` may keep what it fetched, and so will not import it for the project.
        frame = sys._getframe(2)
        if frame.f_code.co_name == "_gcd_import" and frame.f_back.f_code.co_name == "import_module":
            frame = frame.f_back.f_back
        if frame.f_code.co_qualname == "__getattr__":
            imports.setdefault(frame.f_globals["__name__"], set()).update(names)

    def load(name: str, importer: object) -> object:
        note(name)
        loading.append(name)
        try:
            return real_load(name, importer)
        finally:
            loading.pop()

    def import_(
        name: str, globals: object = None, locals: object = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> object:
        module = real_import(name, globals, locals, fromlist, level)
        full = names_of(module).get("__name__", name) if fromlist or level else name
        note(full, *(child for each in fromlist or () if (child := f"{full}.{each}") in sys.modules))
        return module

    builtins.__import__, _bootstrap._find_and_load = import_, load
    try:
        yield
    finally:
        builtins.__import__, _bootstrap._find_and_load = real_import, real_load
        conceal(sys.modules.keys() - seen)
