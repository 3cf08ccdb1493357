"""Turns a value of TZ, which is a zone's name or a POSIX rule, into the table that local-time.ts reads."""

import calendar
import functools
import importlib.util
import math
import re
from array import array
from time import gmtime
from zoneinfo import ZoneInfoNotFoundError, _common

# When it starts, its offset from UTC, whether it is summer time, and its abbreviation.
Period = tuple[float, float, bool, str]
CYCLE_YEARS = 400
YEAR = 365.25 * 86_400
NAME = r"([A-Za-z]{3,}|<[\w+-]{3,}>)"
CLOCK = r"[+-]?\d{1,3}(?::\d\d?){0,2}"
CHANGE = rf"((?:M(?:0?[1-9]|1[0-2])\.[1-5]\.[0-6]|J?\d{{1,3}})(?:/{CLOCK})?)"
RULE = re.compile(rf"{NAME}({CLOCK})(?:{NAME}({CLOCK})?(?:,{CHANGE},{CHANGE})?)?")


def seconds_in(clock: str) -> int:
    total = sum(int(part) * unit for part, unit in zip(clock.lstrip("+-").split(":"), (3600, 60, 1), strict=False))
    return -total if clock.startswith("-") else total


def clock_at(change: str, year: int) -> int:
    """`Mm.w.d` is a weekday of a month, `Jn` a day that never counts 29 February, and `n` counts from 0."""
    day, _, clock = change.partition("/")
    if day.startswith("M"):
        month, week, weekday = map(int, day[1:].split("."))
        first, length = calendar.monthrange(year, month)
        days = range((weekday - first - 1) % 7 + 1, length + 1, 7)
        start = calendar.timegm((year, month, days[:week][-1], 0, 0, 0))
    else:
        number = int(day[1:]) - (int(day[1:]) < 60 or not calendar.isleap(year)) if day.startswith("J") else int(day)
        start = calendar.timegm((year, 1, number + 1, 0, 0, 0))
    return start + seconds_in(clock or "2")


def by_rule(rule: re.Match[str], after: float) -> list[Period]:
    """More than a whole cycle of the calendar, from `after` or else from 1970."""
    name, offset, summer_name, summer_offset, start, end = rule.groups()
    winter = (-seconds_in(offset), False, name.strip("<>"))
    if not summer_name:
        return [(after, *winter)]
    summer = (-seconds_in(summer_offset) if summer_offset else winter[0] + 3600, True, summer_name.strip("<>"))
    first = gmtime(max(after, 0)).tm_year
    periods: list[Period] = []
    for year in range(first, first + CYCLE_YEARS + 3):
        # A rule that gives no dates has those of the United States.
        periods.append((clock_at(start or "M3.2.0", year) - winter[0], *summer))
        periods.append((clock_at(end or "M11.1.0", year) - summer[0], *winter))
    return sorted((period for period in periods if period[0] > after), key=lambda period: period[0])


def by_name(name: str) -> list[Period]:
    with _common.load_tzdata(name) as file:
        kinds, starts, offsets, is_summer, names, footer = _common.load_data(file)
    changes = [(-math.inf, 0), *zip(starts, kinds, strict=True)]
    periods = [(start, offsets[kind], bool(is_summer[kind]), names[kind]) for start, kind in changes]
    rule = RULE.fullmatch((footer or b"").decode())
    return periods + (by_rule(rule, periods[-1][0]) if rule else [])


def periods_of(value: str) -> list[Period]:
    name = value.removeprefix(":").removeprefix("/usr/share/zoneinfo/") or "UTC"
    try:
        return by_name(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        pass
    if rule := RULE.fullmatch(name):
        periods = by_rule(rule, -math.inf)
        return [(-math.inf, *periods[:2][-1][1:]), *periods]
    if name not in ("UTC", "GMT") and not importlib.util.find_spec("tzdata"):
        raise RuntimeError(f"The zone {name} needs tzdata among the requirements in this browser runtime")
    # As in glibc, what means nothing means UTC.
    return [(-math.inf, 0, False, re.match("([A-Za-z]{3,})?", name)[0])]


@functools.cache
def as_c_string(text: str) -> array:
    return array("b", text.encode() + b"\0")


@functools.cache
def table_of(value: str) -> array:
    """The caches keep these arrays alive, since only their addresses are passed on."""
    periods = periods_of(value)
    repeats = len(periods) > 2 * CYCLE_YEARS
    table = array("d", [periods[-1][0] - (CYCLE_YEARS + 1) * YEAR if repeats else math.inf])
    for *numbers, name in periods:
        table.extend([*numbers, as_c_string(name).buffer_info()[0]])
    return table
