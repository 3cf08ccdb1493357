"""`time.tzset`. The C library's local time, and so `datetime`'s, follows the zone through local-time.ts."""

import os
import time
from time import localtime
from time import time as now

YEAR = 365.25 * 86_400
# The value of TZ that is in force. None stands for the browser's zone.
current: str | None = None


def set_zone(name: str | None) -> None:
    global current
    if name == current:
        return
    if name is None:
        os.unsetenv("TABWRIGHT_ZONE")
    else:
        from _tabwright.cpython.zone_table import table_of

        os.putenv("TABWRIGHT_ZONE", "{} {}".format(*table_of(name).buffer_info()))
    current = name
    read_zone()


def read_zone() -> None:
    """As the time module does when it is imported."""
    new_year = now() // YEAR * YEAR
    winter, summer = sorted((localtime(new_year), localtime(new_year + YEAR / 2)), key=lambda each: each.tm_gmtoff)
    time.timezone, time.altzone = -winter.tm_gmtoff, -summer.tm_gmtoff
    time.daylight, time.tzname = int(winter.tm_gmtoff != summer.tm_gmtoff), (winter.tm_zone, summer.tm_zone)


def tzset() -> None:
    set_zone(os.environ.get("TZ"))


def install() -> None:
    time.tzset = tzset
