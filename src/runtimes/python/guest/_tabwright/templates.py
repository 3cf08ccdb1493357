"""Syntax errors in Jinja templates, by Jinja's own parser."""

import re
from pathlib import Path

import jinja2

from _tabwright import PROJECT, Notify

EXTENSIONS = ["jinja2.ext.do", "jinja2.ext.loopcontrols", "jinja2.ext.i18n", "jinja2.ext.debug"]
UNKNOWN_TAG = re.compile(r"Encountered unknown tag '(\w+)'")


def error_in(path: str, has_extensions: bool) -> dict[str, object] | None:
    source = Path(PROJECT, path).read_text(encoding="utf-8-sig", errors="replace")
    try:
        jinja2.Environment(extensions=EXTENSIONS).parse(source)
    except jinja2.TemplateSyntaxError as error:
        tag = UNKNOWN_TAG.match(error.message or "")
        # A tag that has its own end is most likely an extension's.
        if tag and (has_extensions or f"end{tag[1]}" in source):
            return None
        place = {"path": path, "line": max(error.lineno, 1), "column": 1, "endLine": None, "endColumn": None}
        return place | {"code": "format", "message": f"This is not valid as a template: {error.message}"[:500]}
    return None


def main(_notify: Notify, paths: list[str], has_extensions: bool) -> list[dict[str, object]]:
    return [error for path in paths if (error := error_in(path, has_extensions))]
