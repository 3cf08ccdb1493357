import json
import sys
from datetime import date

from marshmallow import Schema, pre_dump
from marshmallow.fields import Date, Function, Int, List, Nested, Pluck, Str


class Person(Schema):
    handle = Str(attribute="login")
    displayName = Str(attribute="full_name")


class Tag(Schema):
    slug = Str()


class Comment(Schema):
    text = Str(attribute="body")
    author = Nested(Person)
    replies = List(Nested("Comment"))


class Article(Schema):
    id = Str(attribute="pk")
    title = Str()
    status = Str(dump_default="draft")
    publishedOn = Date("%d.%m.%Y", attribute="published")
    words = Function(lambda article: len(article["body"].split()))
    views = Int(attribute="stats.views", dump_default=0)
    author = Nested(Person)
    tags = Pluck(Tag, "slug", many=True)
    comments = List(Nested(Comment))

    @pre_dump
    def parse_date(self, article: dict, **_: object) -> dict:
        if article.get("published"):
            article["published"] = date.fromisoformat(article["published"])
        return article


print(Article(only=sys.argv[1:] or None).dumps(json.load(sys.stdin), many=True))
