import json
import sys

from marshmallow import EXCLUDE, Schema, ValidationError, post_load
from marshmallow.fields import Email, Int, List, Nested, Str
from marshmallow.validate import Length, OneOf, Range, Regexp


class Customer(Schema):
    name = Str(required=True, validate=Length(1, 30))
    email = Email(required=True, post_load=str.lower)


class Line(Schema):
    sku = Str(required=True, validate=Length(1))
    quantity = Int(strict=True, load_default=1, validate=Range(1, 99))
    unitCents = Int(strict=True, required=True, validate=Range(0))
    discountCents = Int(strict=True, load_default=0, validate=Range(0))

    @post_load
    def total(self, line: dict, **_: object) -> int:
        total = line["quantity"] * line["unitCents"] - line["discountCents"]
        if total < 0:
            raise ValidationError("Exceeds the price.", "discountCents")
        return total


class Order(Schema):
    id = Str(data_key="orderId", required=True, validate=Regexp(r"ORD-[0-9]{4}\Z"))
    currency = Str(load_default="EUR", validate=OneOf(["EUR", "GBP", "USD"]))
    customer = Nested(Customer, required=True, unknown=EXCLUDE)
    lineTotals = List(Nested(Line, unknown=EXCLUDE), data_key="lines", required=True, validate=Length(1))
    note = Str(load_default=None, validate=Length(max=20))


def paths(errors: dict | list, path: str) -> list[str]:
    if isinstance(errors, list) or "_schema" in errors:
        return [path]
    return [found for key in errors for found in paths(errors[key], f"{path}.{key}")]


try:
    order = Order(unknown=EXCLUDE).load(json.load(sys.stdin))
except ValidationError as error:
    print(json.dumps({"invalid": sorted(paths(error.messages, "order"))}))
    sys.exit(1)
order["contact"] = order.pop("customer")["email"]
order["total"] = sum(order["lineTotals"])
print(json.dumps(order))
