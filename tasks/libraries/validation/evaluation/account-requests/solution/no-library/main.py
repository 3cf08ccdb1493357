import json
import re
import sys
from datetime import date


def is_text(value: object, pattern: str) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.DOTALL))


def is_date(value: object) -> bool:
    try:
        date.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    return True


def is_topics(value: object) -> bool:
    return isinstance(value, list) and len(value) <= 3 and all(is_text(topic, ".+") for topic in value)


UPDATE_RULES = {
    "password": lambda value: is_text(value, ".{8,}"),
    "displayName": lambda value: value is None or is_text(value, ".{1,20}"),
    "role": lambda value: value in ("reader", "editor", "admin"),
    "birthday": lambda value: value is None or is_date(value),
    "pageSize": lambda value: type(value) is int and 10 <= value <= 100,
    "topics": is_topics,
}
CREATE_RULES = UPDATE_RULES | {"username": lambda value: is_text(value, "[a-z0-9]{3,12}")}
DEFAULTS = {"displayName": None, "role": "reader", "birthday": None, "pageSize": 25, "topics": []}

accounts: dict[int, dict] = {}


def faults(body: dict, rules: dict, required: list[str]) -> dict[str, str]:
    errors = {key: "missing" for key in required if key not in body}
    for key, value in body.items():
        if key not in rules:
            errors[key] = "forbidden"
        elif not rules[key](value):
            errors[key] = "invalid"
    return errors


def show(account: dict) -> dict:
    return {key: value for key, value in account.items() if key != "password"}


def create(body: dict) -> dict:
    if errors := faults(body, CREATE_RULES, ["username", "password"]):
        return {"status": 422, "errors": errors}
    id = len(accounts) + 1
    accounts[id] = DEFAULTS | body | {"id": id, "version": 1}
    return {"status": 201, "account": show(accounts[id])}


def update(id: int, body: dict) -> dict:
    if id not in accounts:
        return {"status": 404}
    if errors := faults(body, UPDATE_RULES, []):
        return {"status": 422, "errors": errors}
    accounts[id] |= body
    accounts[id]["version"] += 1
    return {"status": 200, "account": show(accounts[id])}


responses = [update(**request) if "id" in request else create(**request) for request in json.load(sys.stdin)]
print(json.dumps(responses))
