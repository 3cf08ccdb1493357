"""Renews what a new process would work out for itself, and what a snapshot or a checkpoint has frozen."""

import sys
import time

from _tabwright.cpython import time_zones


def main(_notify: object) -> None:
    time_zones.read_zone()
    if random := sys.modules.get("random"):
        random.seed()
    if tempfile := sys.modules.get("tempfile"):
        tempfile._name_sequence = None
    if logging := sys.modules.get("logging"):
        logging._startTime = time.time_ns()
