"""Importing this makes Pyodide behave as CPython does, and fail clearly where it cannot."""

import sys

from _tabwright import preload
from _tabwright.cpython import children, event_loop, hashing, time_zones, unavailable

for part in (hashing, event_loop, children, time_zones, unavailable):
    part.install()
# The modules patched above must never be imported afresh.
preload.KEPT.update(sys.modules)
