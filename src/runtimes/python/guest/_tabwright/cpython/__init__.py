"""Importing this makes Pyodide behave as CPython does, and fail clearly where it cannot."""

import sys

from _tabwright import preload
from _tabwright.cpython import alarms, children, event_loop, file_locks, hashing, process, time_zones, unavailable

for part in (hashing, event_loop, children, time_zones, alarms, file_locks, process, unavailable):
    part.install()
# The modules patched above must never be imported afresh.
preload.KEPT.update(sys.modules)
