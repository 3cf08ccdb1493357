"""Makes the project importable as it is after `pip install -e .`. It runs before every job, so it imports little."""

import os

from _tabwright import PROJECT, Notify
from _tabwright.unseen import importing_unseen

# Why the project is not installed, where that may be why an import fails.
problems: list[str] = []


def is_packaged() -> bool:
    return os.path.isfile(f"{PROJECT}/pyproject.toml") or os.path.isfile(f"{PROJECT}/setup.py")


def import_roots() -> list[str]:
    """The folders that hold what an editable install makes importable. It runs none of the project's code."""
    if not is_packaged():
        return []
    from _tabwright.installing import install

    return install.without_running()


def main(_notify: Notify) -> None:
    if is_packaged():
        # Natively pip is another process, and the tests get none of its imports.
        with importing_unseen():
            from _tabwright.installing import install

            try:
                install.editable()
            except install.FAULTS as fault:
                problems.append(f"`pip install -e .` would fail, so the project is not installed: {fault}")
    elif os.path.isdir(f"{PROJECT}/src"):
        problems.append("What is in src/ can be imported by its own name only if a pyproject.toml makes it a package.")
