import csv
import json
import re
import sys
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

REQUIRED = object()


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def parse_number(cell: str) -> int:
    require(1 <= int(cell) <= 99999)
    return int(cell)


def parse_name(cell: str) -> str:
    require(2 <= len(cell) <= 20)
    return cell


def parse_email(cell: str) -> str:
    require(re.fullmatch("[^@]+@[^@]+", cell))
    return cell.lower()


def parse_plan(cell: str) -> str:
    require(cell.lower() in ("basic", "family", "senior"))
    return cell.lower()


def parse_date(cell: str) -> date:
    return datetime.strptime(cell, "%d/%m/%Y").date()


def parse_fee(cell: str) -> Decimal:
    fee = Decimal(cell).quantize(Decimal("0.01"), ROUND_HALF_UP)
    require(0 <= fee <= 500)
    return fee


def parse_answer(cell: str) -> bool:
    require(cell.lower() in ("yes", "y", "no", "n"))
    return cell.lower().startswith("y")


def parse_sports(cell: str) -> list[str]:
    sports = cell.split(";")
    require(set(sports) <= {"golf", "squash", "swim", "tennis"})
    return sports


COLUMNS = [
    ("Member No", "number", parse_number, REQUIRED),
    ("Name", "name", parse_name, REQUIRED),
    ("Email", "email", parse_email, None),
    ("Plan", "plan", parse_plan, "basic"),
    ("Joined", "joined", parse_date, REQUIRED),
    ("Expires", "expires", parse_date, None),
    ("Fee", "fee", parse_fee, "0.00"),
    ("Newsletter", "newsletter", parse_answer, False),
    ("Sports", "sports", parse_sports, []),
]

members, rejected = [], []
for number, row in enumerate(csv.DictReader(sys.stdin), 2):
    member, invalid = {}, []
    for header, key, parse, default in COLUMNS:
        cell = row.get(header, "").strip()
        try:
            member[key] = parse(cell) if cell else default
            require(member[key] is not REQUIRED)
        except (ValueError, InvalidOperation):
            invalid.append(header)
    if not invalid and member["expires"] and member["expires"] < member["joined"]:
        invalid.append("Expires")
    if invalid:
        rejected.append({"row": number, "columns": sorted(invalid)})
    else:
        members.append(member)
print(json.dumps({"members": members, "rejected": rejected}, default=str))
sys.exit(bool(rejected))
