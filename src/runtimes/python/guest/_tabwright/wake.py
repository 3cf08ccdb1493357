"""Renews what a new process would work out for itself, and what a snapshot or a checkpoint has frozen."""

import sys
import time


def main(_notify: object) -> None:
    if cpython := sys.modules.get("_tabwright.cpython"):
        cpython.time_zones.read_zone()
        cpython.children.place_programs()
    if random := sys.modules.get("random"):
        random.seed()
    if tempfile := sys.modules.get("tempfile"):
        tempfile._name_sequence = None
    if logging := sys.modules.get("logging"):
        logging._startTime = time.time_ns()
