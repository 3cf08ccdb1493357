"""Hears the probes that tell which code has run. See run/mutants.ts."""

import os
import sys
from collections.abc import Callable

EVENT = "tabwright.reach"
MARK = "\x01reach"
LOOP = -1


def listen(on_probe: Callable[[int], None]) -> None:
    sys.addaudithook(lambda event, arguments: on_probe(*arguments) if event == EVENT else None)


def print_each_once() -> None:
    seen = {LOOP}

    def on_probe(probe: int) -> None:
        if probe not in seen:
            seen.add(probe)
            os.write(2, f"{MARK}{probe};".encode())

    listen(on_probe)
