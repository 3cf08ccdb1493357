import json
import sys
from collections.abc import Callable
from datetime import date


def convert(stored: dict, fields: list[tuple[str, str, Callable]]) -> dict:
    return {public: None if stored[key] is None else show(stored[key]) for public, key, show in fields if key in stored}


def person(stored: dict) -> dict:
    return convert(stored, [("handle", "login", str), ("displayName", "full_name", str)])


def comments(items: list[dict]) -> list[dict]:
    fields = [("text", "body", str), ("author", "author", person), ("replies", "replies", comments)]
    return [convert(stored, fields) for stored in items]


def article(stored: dict) -> dict:
    fields = [
        ("id", "pk", str),
        ("title", "title", str),
        ("status", "status", str),
        ("publishedOn", "published", lambda text: date.fromisoformat(text).strftime("%d.%m.%Y")),
        ("words", "body", lambda body: len(body.split())),
        ("views", "stats", lambda stats: stats.get("views", 0)),
        ("author", "author", person),
        ("tags", "tags", lambda tags: [tag["slug"] for tag in tags]),
        ("comments", "comments", comments),
    ]
    return {"status": "draft", "views": 0} | convert(stored, fields)


def select(value: object, wanted: dict) -> object:
    if value is None or not wanted:
        return value
    if isinstance(value, list):
        return [select(item, wanted) for item in value]
    return {key: select(value[key], inner) for key, inner in wanted.items() if key in value}


wanted = {}
for name in sys.argv[1:]:
    branch = wanted
    for key in name.split("."):
        branch = branch.setdefault(key, {})
print(json.dumps([select(article(stored), wanted) for stored in json.load(sys.stdin)]))
