"""Spares pylint work that cannot change which errors it finds."""

from collections.abc import Iterator
from tokenize import TokenInfo

import pylint.utils
from astroid import nodes
from pylint.checkers import imports, typecheck, variables
from pylint.checkers.base.basic_checker import BasicChecker

Kinds = type | tuple[type, ...]

tokenize = pylint.utils.tokenize_module
visit_call = BasicChecker.visit_call


def tokenize_for_pragmas(module: nodes.Module) -> list[TokenInfo]:
    with module.stream() as source:
        return tokenize(module) if b"pylint" in source.read() else []


def visit_call_for_errors(checker: BasicChecker, call: nodes.Call) -> None:
    """Its only errors are about `format` and `reversed`, yet it infers every callee."""
    if getattr(call.func, "attrname", None) == "format" or getattr(call.func, "name", None) == "reversed":
        visit_call(checker, call)


def is_module_ignored(name: str, ignored: tuple[str, ...]) -> bool:
    """Ours are top-level names, never patterns."""
    return name.partition(".")[0] in ignored


def nodes_of_class(root: nodes.NodeNG, klass: Kinds, skip_klass: Kinds | None = None) -> Iterator[nodes.NodeNG]:
    """The same walk, without a generator for each node."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if skip_klass and node is not root and isinstance(node, skip_klass):
            continue
        if isinstance(node, klass):
            yield node
        waiting += [*node.get_children()][::-1]


def take_shortcuts() -> None:
    variables.VariablesChecker._loopvar_name = lambda _self, _node: None
    pylint.utils.tokenize_module = tokenize_for_pragmas
    BasicChecker.visit_call = visit_call_for_errors
    nodes.NodeNG.nodes_of_class = nodes_of_class
    for checker in (imports, typecheck, variables):
        checker.is_module_ignored = is_module_ignored
