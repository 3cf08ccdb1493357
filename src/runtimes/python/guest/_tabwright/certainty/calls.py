"""Whether a call that does not fit its function's parameters is sure to fail."""

import inspect
import sys

from astroid import nodes

from _tabwright.certainty.guards import depends_on_environment
from _tabwright.certainty.project import Project, is_own
from _tabwright.certainty.values import (
    function_of,
    is_as_written,
    is_plain_class,
    is_settled,
    only_value,
)


def library_refuses(call: nodes.Call, callee: nodes.FunctionDef | nodes.ClassDef) -> bool:
    """pylint has stand-ins for parts of the library, so the real signature decides where it is at hand."""
    real = getattr(sys.modules.get(callee.root().name), callee.name, None) if callee.parent is callee.root() else None
    if real is None:
        with callee.root().stream() as source:
            lines = source.read().decode(errors="replace").split("\n")
        return callee.position is not None and f" {callee.name}" in "".join(lines[callee.position.lineno - 1 :][:1])
    try:
        signature = inspect.signature(real)
    except ValueError:
        return False
    try:
        signature.bind(*call.args, **{each.arg: each for each in call.keywords})
    except TypeError:
        return True
    return False


def has_plain_constructor(cls: nodes.ClassDef) -> bool:
    constructors = cls.getattr("__init__")[:1]
    return all(isinstance(each, nodes.FunctionDef) and is_as_written(each) for each in constructors)


def is_wrong_call(call: nodes.Call, project: Project) -> bool:
    if call.starargs or call.kwargs or not is_settled(call.func, project):
        return False
    callee = function_of(only_value(call.func))
    if not isinstance(callee, nodes.FunctionDef | nodes.ClassDef | nodes.Lambda):
        return False
    if not is_own(callee):
        return not depends_on_environment(call) and library_refuses(call, callee)
    if isinstance(callee, nodes.ClassDef):
        return is_plain_class(callee) and has_plain_constructor(callee) and not callee.is_subtype_of("enum.Enum")
    if isinstance(call.func, nodes.Attribute) and not isinstance(only_value(call.func.expr), nodes.Module):
        # A function that was stored on an object or class may or may not be bound, and may be swapped for another.
        return call.func.attrname == callee.name
    return True
