import json
import sys

from marshmallow import Schema, ValidationError
from marshmallow.fields import IP, UUID, Dict, Int, List, Nested, Str, Tuple
from marshmallow.validate import Length, OneOf, Range, Regexp

PROTOCOL = Str(validate=OneOf(["tcp", "udp"]))
PORT = Int(strict=True, validate=Range(1, 65535))
LABEL = Str(validate=Regexp(r"[a-z]{1,10}\Z"))


class Host(Schema):
    id = UUID(required=True)
    address = IP(required=True)
    ports = List(Tuple([PROTOCOL, PORT]), load_default=list)
    labels = Dict(LABEL, Str(), load_default=dict)
    lease = Int(strict=True, load_default=3600, validate=Range(60))


class Zone(Schema):
    name = Str(required=True, validate=Length(1))
    hosts = List(Nested(Host), load_default=list)
    zones = List(Nested("Zone"), load_default=list)


def places(errors: dict | list, place: str) -> list[str]:
    if isinstance(errors, list) or "_schema" in errors or place.endswith("/labels"):
        return [place]
    return [found for key in errors for found in places(errors[key], f"{place}/{key}")]


try:
    print(Zone().dumps(Zone().load(json.load(sys.stdin))))
except ValidationError as error:
    print(*sorted(places(error.messages, "")), sep="\n")
    sys.exit(1)
