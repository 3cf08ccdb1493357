import json
import re
import sys
from collections.abc import Callable
from ipaddress import ip_address
from uuid import UUID

Parser = Callable[[object, str], object]
faults: list[str] = []


def rule(accepts: Callable[[object], bool]) -> Parser:
    def parse(value: object, place: str) -> object:
        if not accepts(value):
            faults.append(place)
        return value

    return parse


def standard_form(kind: Callable[[str], object]) -> Parser:
    def parse(value: object, place: str) -> object:
        if not isinstance(value, str):
            return faults.append(place)
        try:
            return str(kind(value))
        except ValueError:
            return faults.append(place)

    return parse


def list_of(item: Parser) -> Parser:
    def parse(value: object, place: str) -> object:
        if not isinstance(value, list):
            return faults.append(place)
        return [item(entry, f"{place}/{index}") for index, entry in enumerate(value)]

    return parse


def record(value: object, place: str, fields: dict[str, tuple[Parser, object]]) -> object:
    if not isinstance(value, dict):
        return faults.append(place)
    faults.extend(f"{place}/{key}" for key in value if key not in fields)
    return {key: parse(value.get(key, default), f"{place}/{key}") for key, (parse, default) in fields.items()}


def pair(value: object, place: str) -> object:
    if not isinstance(value, list) or len(value) != 2:
        return faults.append(place)
    protocol, port = value
    if protocol not in ("tcp", "udp"):
        faults.append(f"{place}/0")
    if type(port) is not int or not 1 <= port <= 65535:
        faults.append(f"{place}/1")
    return value


def are_labels(value: object) -> bool:
    return isinstance(value, dict) and all(
        re.fullmatch("[a-z]{1,10}", key) and isinstance(text, str) for key, text in value.items()
    )


def host(value: object, place: str) -> object:
    fields = {
        "id": (standard_form(UUID), None),
        "address": (standard_form(ip_address), None),
        "ports": (list_of(pair), []),
        "labels": (rule(are_labels), {}),
        "lease": (rule(lambda lease: type(lease) is int and lease >= 60), 3600),
    }
    return record(value, place, fields)


def zone(value: object, place: str) -> object:
    fields = {
        "name": (rule(lambda name: isinstance(name, str) and name != ""), None),
        "hosts": (list_of(host), []),
        "zones": (list_of(zone), []),
    }
    return record(value, place, fields)


plan = zone(json.load(sys.stdin), "")
if faults:
    print(*sorted(faults), sep="\n")
    sys.exit(1)
print(json.dumps(plan))
