import argparse
import json
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path


def integer(low: int, high: float = math.inf) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is out of range")
        return int(text)

    return convert


def confirm(question: str) -> bool:
    while True:
        try:
            answer = input(f"{question} [y/N] ").strip().lower()
        except EOFError:
            return False
        if answer in ("y", "yes"):
            return True
        if answer in ("n", "no", ""):
            return False


def save(message: str) -> None:
    args.store.write_text(json.dumps(counts, sort_keys=True))
    print(message)


def set_count(count: int) -> None:
    counts[args.sku] = count
    save(f"{args.sku}: {count}")


parser = argparse.ArgumentParser()
parser.add_argument("--store", type=Path, default=os.environ.get("STOCKROOM_STORE") or "stock.json")
groups = parser.add_subparsers(required=True)
item = groups.add_parser("item").add_subparsers(dest="command", required=True)
stock = groups.add_parser("stock").add_subparsers(dest="command", required=True)
add = item.add_parser("add")
add.add_argument("--count", type=integer(0), default=0)
remove = item.add_parser("remove")
remove.add_argument("--yes", "-y", action="store_true")
item.add_parser("list").add_argument("--below", type=integer(0), default=math.inf)
receive = stock.add_parser("receive")
issue = stock.add_parser("issue")
for command in (add, remove, receive, issue):
    command.add_argument("sku", metavar="SKU", type=str.upper)
for command in (receive, issue):
    command.add_argument("amount", metavar="AMOUNT", type=integer(1, 1000))
args = parser.parse_args()

counts = json.loads(args.store.read_text()) if args.store.exists() else {}
if args.command == "list":
    for sku, count in sorted(counts.items()):
        if count < args.below:
            print(f"{sku}: {count}")
elif args.command == "add":
    if args.sku in counts:
        sys.exit(f"{args.sku} already exists")
    set_count(args.count)
elif args.sku not in counts:
    sys.exit(f"{args.sku} not found")
elif args.command == "remove":
    if not args.yes and not confirm(f"Remove {args.sku}?"):
        sys.exit("Nothing removed")
    del counts[args.sku]
    save(f"Removed {args.sku}")
elif args.command == "receive":
    set_count(counts[args.sku] + args.amount)
elif args.amount > counts[args.sku]:
    sys.exit(f"only {counts[args.sku]} left")
else:
    set_count(counts[args.sku] - args.amount)
