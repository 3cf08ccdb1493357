import argparse
import os
import sys
from collections import defaultdict
from datetime import datetime
from math import inf
from pathlib import Path
from statistics import mean, median

STATS = {"min": min, "max": max, "mean": mean, "median": median}


def log_lines(name: str) -> list[str]:
    try:
        text = sys.stdin.read() if name == "-" else Path(name).read_text()
    except OSError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text.splitlines()


def decimals(text: str) -> int:
    if not 0 <= int(text) <= 6:
        raise argparse.ArgumentTypeError("must be from 0 to 6")
    return int(text)


parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("logs", metavar="FILE", type=log_lines, nargs="+")
parser.add_argument("--since", type=datetime.fromisoformat, default=datetime.min)
parser.add_argument("--adjust", nargs=2, action="append", default=[])
parser.add_argument("--between", nargs=2, type=float, default=(-inf, inf))
parser.add_argument("--stat", "-s", type=str.lower, choices=STATS, action="append")
parser.add_argument("--digits", type=decimals, default=os.environ.get("REPORT_DIGITS") or 1)
parser.add_argument("--output", "-o", default="-")
args = parser.parse_intermixed_args()
try:
    offsets = {sensor: float(offset) for sensor, offset in args.adjust}
except ValueError as error:
    parser.error(f"--adjust: {error}")

low, high = args.between
readings = defaultdict(list)
for log in args.logs:
    for time, sensor, raw in map(str.split, log):
        value = float(raw) + offsets.get(sensor, 0)
        if datetime.fromisoformat(time) >= args.since and low <= value <= high:
            readings[sensor].append(value)

report = ""
for sensor, values in sorted(readings.items()):
    figures = [f"{STATS[name](values):.{args.digits}f}" for name in args.stat or ["mean"]]
    report += " ".join([sensor, *figures]) + "\n"
if args.output == "-":
    sys.stdout.write(report)
else:
    Path(args.output).write_text(report)
