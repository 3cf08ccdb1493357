import json
import sys

from marshmallow import Schema, ValidationError
from marshmallow.fields import Date, Int, List, Str
from marshmallow.validate import Length, OneOf, Range, Regexp

WORDS = {"Missing data for required field.": "missing", "Unknown field.": "forbidden"}


class Account(Schema):
    id = Int(dump_only=True)
    version = Int(dump_only=True)
    username = Str(required=True, validate=Regexp(r"[a-z0-9]{3,12}\Z"))
    password = Str(required=True, load_only=True, validate=Length(8))
    displayName = Str(load_default=None, validate=Length(1, 20))
    role = Str(load_default="reader", validate=OneOf(["reader", "editor", "admin"]))
    birthday = Date(load_default=None)
    pageSize = Int(strict=True, load_default=25, validate=Range(10, 100))
    topics = List(Str(validate=Length(1)), load_default=list, validate=Length(max=3))


accounts: dict[int, dict] = {}


def handle(body: dict, id: int | None = None) -> dict:
    if id is None:
        id = len(accounts) + 1
        accounts[id] = Account().load(body) | {"id": id, "version": 1}
        return {"status": 201, "account": Account().dump(accounts[id])}
    if id not in accounts:
        return {"status": 404}
    accounts[id] |= Account(exclude=["username"], partial=True).load(body)
    accounts[id]["version"] += 1
    return {"status": 200, "account": Account().dump(accounts[id])}


def respond(request: dict) -> dict:
    try:
        return handle(**request)
    except ValidationError as error:
        errors = {key: WORDS.get(next(iter(faults)), "invalid") for key, faults in error.messages.items()}
        return {"status": 422, "errors": errors}


print(json.dumps(list(map(respond, json.load(sys.stdin)))))
