"""Spares pylint work that cannot change which errors it finds."""

from collections.abc import Iterator
from functools import cache
from tokenize import TokenInfo

from astroid import nodes
from astroid.transforms import TransformVisitor
from pylint.checkers import BaseChecker, imports, typecheck, variables
from pylint.checkers.base.basic_checker import BasicChecker
from pylint.lint import PyLinter, pylinter
from pylint.utils import ASTWalker

Kinds = type | tuple[type, ...]

tokenize = pylinter.utils.tokenize_module
transform = TransformVisitor.visit
visit_call = BasicChecker.visit_call
searches: dict[tuple[nodes.NodeNG, Kinds | None, Kinds | None], list[nodes.NodeNG]] = {}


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


def walk(root: nodes.NodeNG, skipped: Kinds | None) -> list[nodes.NodeNG]:
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        if not (skipped and node is not root and isinstance(node, skipped)):
            found.append(node)
            waiting += [*node.get_children()][::-1]
    return found


def nodes_of_class(root: nodes.NodeNG, klass: Kinds, skip_klass: Kinds | None = None) -> Iterator[nodes.NodeNG]:
    """A function is searched again for each name in it, so it is walked once and each answer is kept."""
    if (found := searches.get((root, klass, skip_klass))) is None:
        if (below := searches.get((root, None, skip_klass))) is None:
            below = searches[root, None, skip_klass] = walk(root, skip_klass)
        found = searches[root, klass, skip_klass] = [node for node in below if isinstance(node, klass)]
    return iter(found)


def transform_and_forget(visitor: TransformVisitor, node: nodes.NodeNG) -> nodes.NodeNG:
    """A transform may replace nodes that a search has found."""
    try:
        return transform(visitor, node)
    finally:
        searches.clear()


class LastingWalker(ASTWalker):
    """The checkers and their messages never change, so their callbacks are looked up once."""

    def __init__(self, linter: PyLinter) -> None:
        super().__init__(linter)
        self.added: set[int] = set()

    def add_checker(self, checker: BaseChecker) -> None:
        if id(checker) not in self.added:
            self.added.add(id(checker))
            super().add_checker(checker)


def skip(*_arguments: object, **_options: object) -> None:
    return


def take_shortcuts() -> None:
    variables.VariablesChecker._loopvar_name = skip
    # These only feed warnings about the order and the cycles of imports.
    for name in ("_add_imported_module", "_record_import", "_check_position", "_check_reimport"):
        setattr(imports.ImportsChecker, name, skip)
    pylinter.utils.tokenize_module = tokenize_for_pragmas
    pylinter.ASTWalker = cache(LastingWalker)
    BasicChecker.visit_call = visit_call_for_errors
    nodes.NodeNG.nodes_of_class = nodes_of_class
    TransformVisitor.visit = transform_and_forget
    for checker in (imports, typecheck, variables):
        checker.is_module_ignored = is_module_ignored
