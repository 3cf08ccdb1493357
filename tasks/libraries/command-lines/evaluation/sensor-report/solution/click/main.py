from collections import defaultdict
from datetime import datetime
from itertools import chain
from math import inf
from statistics import mean, median
from typing import TextIO

import click

STATS = {"min": min, "max": max, "mean": mean, "median": median}
STAT = click.Choice(STATS, case_sensitive=False)
TIME = click.DateTime(["%Y-%m-%dT%H:%M", "%Y-%m-%d"])


@click.command()
@click.argument("file", type=click.File(), nargs=-1, required=True)
@click.option("--since", type=TIME, default=datetime.min)
@click.option("--adjust", type=(str, float), multiple=True)
@click.option("--between", type=(float, float), default=(-inf, inf))
@click.option("--stat", "-s", type=STAT, multiple=True, default=["mean"])
@click.option("--digits", type=click.IntRange(0, 6), default=1, envvar="REPORT_DIGITS")
@click.option("--output", "-o", type=click.File("w"), default="-")
def main(file: tuple, since: datetime, adjust: tuple, between: tuple, stat: tuple, digits: int, output: TextIO) -> None:
    low, high = between
    readings = defaultdict(list)
    for time, sensor, raw in map(str.split, chain(*file)):
        value = float(raw) + dict(adjust).get(sensor, 0)
        if datetime.fromisoformat(time) >= since and low <= value <= high:
            readings[sensor].append(value)
    report = ""
    for sensor, values in sorted(readings.items()):
        figures = [f"{STATS[name](values):.{digits}f}" for name in stat]
        report += " ".join([sensor, *figures]) + "\n"
    output.write(report)


main()
