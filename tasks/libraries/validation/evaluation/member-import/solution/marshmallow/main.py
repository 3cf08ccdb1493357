import csv
import json
import sys
from decimal import ROUND_HALF_UP

from marshmallow import EXCLUDE, Schema, ValidationError, pre_load, validates_schema
from marshmallow.fields import Bool, Date, Decimal, Email, Int, List, Str
from marshmallow.validate import Length, OneOf, Range

PLAN = OneOf(["basic", "family", "senior"])
SPORT = Str(validate=OneOf(["golf", "squash", "swim", "tennis"]))


class Member(Schema):
    number = Int(data_key="Member No", required=True, validate=Range(1, 99999))
    name = Str(data_key="Name", required=True, validate=Length(2, 20))
    email = Email(data_key="Email", load_default=None, post_load=str.lower)
    plan = Str(data_key="Plan", load_default="basic", pre_load=str.lower, validate=PLAN)
    joined = Date("%d/%m/%Y", data_key="Joined", required=True)
    expires = Date("%d/%m/%Y", data_key="Expires", load_default=None)
    fee = Decimal(2, ROUND_HALF_UP, data_key="Fee", load_default="0.00", validate=Range(0, 500))
    newsletter = Bool(
        data_key="Newsletter", load_default=False, pre_load=str.lower, truthy={"yes", "y"}, falsy={"no", "n"}
    )
    sports = List(SPORT, data_key="Sports", load_default=list, pre_load=lambda cell: cell.split(";"))

    @pre_load
    def tidy(self, row: dict, **_: object) -> dict:
        return {key: cell.strip() for key, cell in row.items() if cell.strip()}

    @validates_schema
    def check_dates(self, member: dict, **_: object) -> None:
        if member["expires"] and member["expires"] < member["joined"]:
            raise ValidationError("Earlier than Joined.", "Expires")


members, rejected = [], []
for number, row in enumerate(csv.DictReader(sys.stdin), 2):
    try:
        members.append(Member(unknown=EXCLUDE).load(row))
    except ValidationError as error:
        rejected.append({"row": number, "columns": sorted(error.messages)})
print(json.dumps({"members": members, "rejected": rejected}, default=str))
sys.exit(bool(rejected))
