import json
import math
import re
import sys

invalid: list[str] = []


def is_text(value: object, pattern: str) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.DOTALL))


def is_integer(value: object, low: int, high: float = math.inf) -> bool:
    return type(value) is int and low <= value <= high


def check(path: str, valid: bool) -> bool:
    if not valid:
        invalid.append(path)
    return valid


def check_customer(customer: object) -> None:
    if check("order.customer", isinstance(customer, dict)):
        check("order.customer.name", is_text(customer.get("name"), ".{1,30}"))
        check("order.customer.email", is_text(customer.get("email"), "[^@]+@[^@]+"))


def line_total(line: object, path: str) -> int | None:
    if not check(path, isinstance(line, dict)):
        return None
    quantity = line.get("quantity", 1)
    price = line.get("unitCents")
    discount = line.get("discountCents", 0)
    fields = [
        check(f"{path}.sku", is_text(line.get("sku"), ".+")),
        check(f"{path}.quantity", is_integer(quantity, 1, 99)),
        check(f"{path}.unitCents", is_integer(price, 0)),
        check(f"{path}.discountCents", is_integer(discount, 0)),
    ]
    if not all(fields):
        return None
    total = quantity * price - discount
    check(f"{path}.discountCents", total >= 0)
    return total


def price_order(order: object) -> dict | None:
    if not check("order", isinstance(order, dict)):
        return None
    currency = order.get("currency", "EUR")
    note = order.get("note")
    lines = order.get("lines")
    check("order.orderId", is_text(order.get("orderId"), "ORD-[0-9]{4}"))
    check("order.currency", currency in ("EUR", "GBP", "USD"))
    check("order.note", note is None or is_text(note, ".{0,20}"))
    check_customer(order.get("customer"))
    if not check("order.lines", isinstance(lines, list) and len(lines) > 0):
        return None
    totals = [line_total(line, f"order.lines.{index}") for index, line in enumerate(lines)]
    if invalid:
        return None
    return {
        "id": order["orderId"],
        "currency": currency,
        "note": note,
        "contact": order["customer"]["email"].lower(),
        "lineTotals": totals,
        "total": sum(totals),
    }


priced = price_order(json.load(sys.stdin))
if invalid:
    print(json.dumps({"invalid": sorted(invalid)}))
    sys.exit(1)
print(json.dumps(priced))
