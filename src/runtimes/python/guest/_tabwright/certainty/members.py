"""Whether an attribute that pylint cannot find is sure to be missing."""

import re
import sys

from astroid import Instance, nodes, objects

from _tabwright.certainty.guards import ANY_ERROR, caught_around, depends_on_environment, is_inspected_first, last_name
from _tabwright.certainty.imports import lacks_name
from _tabwright.certainty.platform_names import may_exist_elsewhere
from _tabwright.certainty.project import Project, is_own
from _tabwright.certainty.values import (
    class_of,
    function_of,
    heir_may_supply,
    is_closed_class,
    is_self,
    is_set_from_outside,
    is_settled,
    only_value,
)


def module_lacks(module: nodes.Module, name: str, node: nodes.NodeNG, project: Project) -> bool:
    if is_own(module):
        return lacks_name(module, name, project) and not project.is_ambiguous(module, node.root())
    if depends_on_environment(node) or may_exist_elsewhere(module.name, name) or is_set_from_outside(name, project):
        return False
    attempt = node.statement().parent
    if isinstance(attempt, nodes.Try) and attempt.body == [node.statement()] and caught_around(node) & ANY_ERROR:
        return False
    if real := sys.modules.get(module.name):
        return not hasattr(real, name)
    with module.stream() as source:
        text = source.read().decode(errors="replace")
    return not re.search(rf"\b{name}\b|import \*|globals\(\)|__getattr__|_convert_", text)


def library_class_has(cls: nodes.ClassDef, name: str) -> bool:
    """The real class knows more than its source or pylint's model of it."""
    return hasattr(getattr(sys.modules.get(cls.root().name), cls.name, None), name)


def is_filled_by_a_loop(cls: nodes.ClassDef, project: Project) -> bool:
    """`setattr(thing, key, value)`, or argparse's `namespace=thing`, in a file that knows the class."""
    fillers = project.matching("setattr", r"(?<!\.)setattr\((?!self)") + project.matching("namespace", "namespace=")
    return any(cls.name in project.sources[path] for path in fillers)


def class_lacks(cls: nodes.ClassDef, node: nodes.Attribute, project: Project) -> bool:
    name, family = node.attrname, [cls, *cls.ancestors()]
    if not is_closed_class(cls, project) or any(library_class_has(each, name) for each in family if not is_own(each)):
        return False
    if not is_own(cls):
        return not depends_on_environment(node) and (cls.root().name == "builtins" or not name.startswith("_"))
    # Declared without a value, or set by `functools.update_wrapper` and the like.
    searched = family[1:] if isinstance(only_value(node.expr), objects.Super) else family
    if any(name in each.locals for each in searched) or (name.startswith("__") and name.endswith("__")):
        return False
    is_called = isinstance(node.parent, nodes.Call) and node.parent.func is node
    if not is_called and is_filled_by_a_loop(cls, project):
        return False
    is_meant_as_base = re.search(r"(?i)mixin|^_*(base|abstract)|base$", cls.name) and not project.heirs_of(cls)
    return not (is_self(node.expr) and is_meant_as_base) and not heir_may_supply(node.expr, cls, name, project)


def is_missing_member(node: nodes.Attribute, project: Project) -> bool:
    owner = only_value(node.expr)
    if not is_settled(node.expr, project) or is_inspected_first(node.expr):
        return False
    if isinstance(owner, nodes.Module):
        return module_lacks(owner, node.attrname, node, project)
    is_builtin = isinstance(owner, Instance) and owner.root().name == "builtins" and not owner.name.endswith("Error")
    if not is_builtin and is_set_from_outside(node.attrname, project):
        return False
    if isinstance(function := function_of(owner), nodes.FunctionDef):
        return is_own(function) and not function.decorators
    cls = class_of(owner)
    if isinstance(owner, objects.Super) and cls and not cls.bases:
        # With no base of its own, it is written to be mixed in.
        return False
    if isinstance(owner, objects.ExceptionInstance) and not is_own(cls) and last_name(node.expr):
        # `except Exception as error` also catches subclasses.
        return False
    return cls is not None and class_lacks(cls, node, project)
