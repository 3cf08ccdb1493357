"""Makes the project importable as it is after `pip install -e .`."""

import os
import sys

from _tabwright import PROJECT, Notify


def import_roots() -> list[str]:
    """The folders that an editable install puts on `sys.path`."""
    return [root for root in [f"{PROJECT}/src"] if os.path.isdir(root)]


def main(_notify: Notify) -> None:
    sys.path[1:1] = import_roots()
