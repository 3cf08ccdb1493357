import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path

KEYS = {"text": str, "length": len}


def integer(low: int, high: float = math.inf) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is out of range")
        return int(text)

    return convert


def apply(step: argparse.Namespace, lines: list[str]) -> list[str]:
    match step.name:
        case "keep":
            fold = str.lower if step.ignore_case else str
            return [line for line in lines if (fold(step.text) in fold(line)) != step.invert]
        case "replace":
            return [line.replace(step.old, step.new) for line in lines]
        case "sort":
            return sorted(lines, key=KEYS[step.by], reverse=step.reverse)
        case "unique":
            return list(dict.fromkeys(lines))
        case "take":
            return lines[step.skip : step.skip + step.count]
        case _:
            return [f"{n}: {line}" for n, line in enumerate(lines, step.start)]


step_parser = argparse.ArgumentParser()
commands = step_parser.add_subparsers(dest="name", required=True)
keep = commands.add_parser("keep")
keep.add_argument("--invert", "-v", action="store_true")
keep.add_argument("--ignore-case", "-i", action="store_true")
keep.add_argument("text", metavar="TEXT")
replace = commands.add_parser("replace")
replace.add_argument("old", metavar="OLD")
replace.add_argument("new", metavar="NEW")
sort = commands.add_parser("sort")
sort.add_argument("--by", choices=KEYS, default="text")
sort.add_argument("--reverse", "-r", action="store_true")
commands.add_parser("unique")
take = commands.add_parser("take")
take.add_argument("--skip", type=integer(0), default=0)
take.add_argument("count", metavar="COUNT", type=integer(1))
number = commands.add_parser("number")
number.add_argument("--start", type=integer(0, 9999), default=1)

parser = argparse.ArgumentParser()
parser.add_argument("--input", "-i", default="-")
parser.add_argument("--output", "-o", default="-")
for command in (parser, *commands.choices.values()):
    command.allow_abbrev = False
    command.add_argument("rest", nargs=argparse.REMAINDER)
args = parser.parse_args()

steps = []
rest = args.rest
while rest:
    steps.append(step_parser.parse_args(rest))
    rest = steps[-1].rest

try:
    text = sys.stdin.read() if args.input == "-" else Path(args.input).read_text()
except OSError as error:
    parser.error(str(error))
lines = text.splitlines()
for step in steps:
    lines = apply(step, lines)
text = "".join(f"{line}\n" for line in lines)
if args.output == "-":
    sys.stdout.write(text)
else:
    Path(args.output).write_text(text)
