"""Whether a name that pylint finds unbound, or bound twice, is sure to be."""

import builtins
import re
from pathlib import Path

from astroid import nodes

from _tabwright.certainty.guards import (
    depends_on_environment,
    is_annotation,
    is_in_type_checking_block,
    is_never_evaluated,
)
from _tabwright.certainty.project import Project, path_of
from _tabwright.certainty.values import is_closed_module, is_plain_class, is_set_from_outside

# Builtins of Python 2, of Windows, and of interactive shells.
BUILTIN_ELSEWHERE = {
    *("unicode", "basestring", "long", "xrange", "unichr", "raw_input", "reload", "file", "buffer", "cmp", "execfile"),
    *("reduce", "intern", "StandardError", "WindowsError", "get_ipython", "display", "reveal_type"),
}


def is_visible(name: nodes.Name) -> bool:
    """Some scope that the name can see binds it, so the rest depends on the order in which things run."""
    scopes = [each for each in name.node_ancestors() if isinstance(each, nodes.LocalsDictNodeNG)]
    seen = scopes[:1] + [each for each in scopes[1:] if not isinstance(each, nodes.ClassDef)]
    return any(name.name in each.locals for each in seen)


def is_undefined(name: nodes.Name, project: Project) -> bool:
    if is_visible(name):
        return is_used_too_early(name, project)
    text = name.name
    if text in BUILTIN_ELSEWHERE and (depends_on_environment(name) or text == "WindowsError"):
        return False
    # Importing a package's module binds its name in the package.
    path = Path(name.root().file)
    if path.name == "__init__.py" and re.search(rf"(?m)^\s*(from|import) [\w.]*\.{text}\b", project.source_of(name)):
        return False
    is_injected = (
        (text.startswith("__") and text.endswith("__"))
        or (path_of(name).endswith("/conf.py") and text == "tags")
        or project.matching("builtins", rf"builtins(__)?(\.{text} =|\.__dict__|\[|, ['\"]{text}\b)")
        or (re.fullmatch(r"_|\w*gettext", text) and project.matching("gettext", r"\.install\("))
    )
    return not is_injected and is_closed_module(name.root(), project) and not is_never_evaluated(name)


def is_used_too_early(name: nodes.Name, project: Project) -> bool:
    if is_annotation(name) or is_never_evaluated(name):
        return False
    everywhere = name.root().locals.get(name.name, [])
    scope, statement = name.scope(), name.statement()
    if name.name not in scope.locals:
        return bool(everywhere) and all(map(is_in_type_checking_block, everywhere))
    falls_back = hasattr(builtins, name.name) or (isinstance(scope, nodes.ClassDef) and everywhere)
    if falls_back and isinstance(scope, nodes.Module | nodes.ClassDef):
        return False
    if isinstance(scope, nodes.Module) and (
        not is_closed_module(scope, project) or is_set_from_outside(name.name, project)
    ):
        return False
    is_shared = any(name.name in each.names for each in scope.nodes_of_class((nodes.Global, nodes.Nonlocal)))
    is_looped = any(isinstance(each, nodes.For | nodes.While) for each in name.node_ancestors())

    def comes_later(binding: nodes.NodeNG) -> bool:
        if binding.statement() is statement:
            return isinstance(statement, nodes.Assign | nodes.AugAssign) and not isinstance(
                binding.parent, nodes.NamedExpr
            )
        return binding.lineno > name.lineno and not is_looped

    bindings = [each for each in scope.locals[name.name] if not is_in_type_checking_block(each)]
    return not is_shared and all(map(comes_later, bindings))


def is_lost_definition(later: nodes.FunctionDef | nodes.ClassDef) -> bool:
    """It replaces a definition of the same block that nothing could have used, such as a test of the same name."""
    earlier = [each for each in later.parent.frame().locals[later.name] if each.lineno < later.lineno][-1:]
    if not earlier or type(earlier[0]) is not type(later) or earlier[0] not in later.parent.child_sequence(later):
        return False
    is_registered = earlier[0].decorators or later.decorators or isinstance(later, nodes.ClassDef) and later.bases
    is_test = later.name.lower().startswith("test") and not isinstance(later.parent.frame(), nodes.FunctionDef)
    if is_registered and not is_test:
        return False
    uses = (each for each in later.parent.nodes_of_class(nodes.Name) if each.name == later.name)
    return not any(earlier[0].tolineno < each.lineno < later.lineno for each in uses)


def lacks_self(method: nodes.FunctionDef, project: Project) -> bool:
    """A function without parameters works in a class only if it is reached through the class, or in its body."""
    cls = method.parent.frame()
    is_used_in_body = any(each.name == method.name for each in cls.nodes_of_class(nodes.Name))
    is_namespace = project.matching(cls.name, rf"\b{cls.name}\.{method.name}\b")
    return not (method.decorators or is_used_in_body or is_namespace) and is_plain_class(cls)
