"""Renews what a new process would work out for itself, and what a snapshot or a checkpoint has frozen."""

import sys
import time

HALF_YEAR = 365.25 * 12 * 3600


def read_time_zone() -> None:
    """As the time module does when it is imported."""
    new_year = time.time() // (2 * HALF_YEAR) * (2 * HALF_YEAR)
    seasons = [time.localtime(moment) for moment in (new_year, new_year + HALF_YEAR)]
    winter, summer = sorted(seasons, key=lambda season: season.tm_gmtoff)
    time.timezone, time.altzone = -winter.tm_gmtoff, -summer.tm_gmtoff
    time.daylight = int(winter.tm_gmtoff != summer.tm_gmtoff)
    time.tzname = (winter.tm_zone, summer.tm_zone)


def main(_notify: object) -> None:
    read_time_zone()
    if random := sys.modules.get("random"):
        random.seed()
    if tempfile := sys.modules.get("tempfile"):
        tempfile._name_sequence = None
    if logging := sys.modules.get("logging"):
        logging._startTime = time.time_ns()
