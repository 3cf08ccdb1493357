"""Signs around a line that its author knows it can fail."""

import re
from collections.abc import Iterator

from astroid import nodes
from pylint.checkers.utils import safe_infer

ENVIRONMENT = re.compile(
    r"\b(sys\.(version|hexversion|platform|implementation|modules)|version_info|os\.name|platform\.\w+\(|find_spec"
    r"|TYPE_CHECKING|MYPY|__version__)|\b_?(IS_|HAS_|HAVE_)?(PY\d*|PYPY|WIN(32|DOWS)?)(?![A-Za-z])"
)
ANY_ERROR = {"Exception", "BaseException"}
CATCHERS = re.compile(r"(?i)raises|suppress")


def last_name(node: nodes.NodeNG) -> str:
    """Such as `route` for `app.route("/")`."""
    while isinstance(node, nodes.Call | nodes.Subscript):
        node = node.func if isinstance(node, nodes.Call) else node.value
    return getattr(node, "attrname", None) or (node.name if isinstance(node, nodes.Name) else "")


def names_in(node: nodes.NodeNG) -> set[str]:
    return {last_name(each) for each in node.nodes_of_class((nodes.Name, nodes.Attribute))}


def lineage(node: nodes.NodeNG) -> Iterator[tuple[nodes.NodeNG, nodes.NodeNG]]:
    """Each ancestor, with its child that leads to the node."""
    while node.parent:
        yield node.parent, node
        node = node.parent


def caught_by(call: nodes.NodeNG) -> set[str]:
    is_catcher = isinstance(call, nodes.Call) and call.args and CATCHERS.search(last_name(call))
    return (
        set().union(*map(names_in, call.args[:1] if "aises" in last_name(call) else call.args)) if is_catcher else set()
    )


def caught_around(node: nodes.NodeNG) -> set[str]:
    """The exceptions that a `try`, `raises` or `suppress` around the node names."""
    caught: set[str] = set()
    for parent, child in lineage(node):
        if isinstance(parent, nodes.Try | nodes.TryStar) and child in parent.body:
            for handler in parent.handlers:
                caught |= names_in(handler.type) if handler.type else {"BaseException"}
        elif isinstance(parent, nodes.With) and child in parent.body:
            caught = caught.union(*(caught_by(manager) for manager, _ in parent.items))
        elif isinstance(child, nodes.Lambda):
            caught |= caught_by(parent)
        elif isinstance(parent, nodes.FunctionDef):
            break
    return caught


def expected_by_test(node: nodes.NodeNG) -> set[str]:
    """The same for a helper inside a test, which the test may call from anywhere."""
    frames = [each for each in node.node_ancestors() if isinstance(each, nodes.FunctionDef | nodes.Lambda)]
    expected = caught_around(node)
    if len(frames) > 1:
        expected = expected.union(*map(caught_by, frames[-1].nodes_of_class(nodes.Call)))
    for decorator in frames[-1].decorators.nodes if frames and getattr(frames[-1], "decorators", None) else []:
        expected |= names_in(decorator)
    return expected


def conditions_of(node: nodes.NodeNG) -> Iterator[nodes.NodeNG]:
    """The tests that decide whether the node runs, including earlier ones that leave the block."""
    for parent, child in lineage(node):
        if isinstance(parent, nodes.If | nodes.IfExp | nodes.While) and child is not parent.test:
            yield parent.test
        elif isinstance(parent, nodes.BoolOp):
            yield from parent.values[: parent.values.index(child)]
        elif isinstance(parent, nodes.ComprehensionScope):
            yield from (test for each in parent.generators for test in each.ifs)
        elif isinstance(parent, nodes.FunctionDef | nodes.ClassDef) and parent.decorators:
            yield from (each for each in parent.decorators.nodes if "skip" in last_name(each))
        if child.is_statement:
            block = parent.child_sequence(child)
            for earlier in block[: block.index(child)]:
                leaves = isinstance(earlier, nodes.If) and isinstance(
                    earlier.body[-1], nodes.Return | nodes.Raise | nodes.Continue
                )
                if leaves or isinstance(earlier, nodes.Assert):
                    yield earlier.test


def is_about_environment(test: nodes.NodeNG, depth: int = 2) -> bool:
    if ENVIRONMENT.search(test.as_string()):
        return True
    # A flag, such as `LEGACY = sys.version_info < (3, 9)` or one that is set beside an optional import.
    for name in test.nodes_of_class(nodes.Name) if depth else []:
        for binding in bindings_of(name):
            statement = binding.statement()
            if isinstance(statement, nodes.Assign | nodes.AnnAssign) and statement.value:
                if is_about_environment(statement.value, depth - 1) or is_fallback(statement):
                    return True
    return False


def bindings_of(name: nodes.Name) -> list[nodes.NodeNG]:
    """Follows one import."""
    bindings = []
    for binding in name.lookup(name.name)[1]:
        if isinstance(binding, nodes.ImportFrom):
            try:
                bindings += binding.do_import_module().locals.get(binding.real_name(name.name), [])
            except Exception:
                continue
        else:
            bindings.append(binding)
    return [each for each in bindings if isinstance(each, nodes.AssignName)]


def is_fallback(node: nodes.NodeNG) -> bool:
    """It runs only where an import failed or a name was missing."""
    missing = {"ImportError", "ModuleNotFoundError", "NameError", "AttributeError"}
    return any(
        isinstance(each, nodes.ExceptHandler) and each.type and names_in(each.type) & missing
        for each in node.node_ancestors()
    )


def depends_on_environment(node: nodes.NodeNG) -> bool:
    """It may be meant for another Python, platform or set of packages."""
    return is_fallback(node) or any(map(is_about_environment, conditions_of(node)))


def is_inspected_first(subject: nodes.NodeNG) -> bool:
    """A condition asks what the subject is or has, and pylint does not follow the answer."""
    asking = re.compile(
        rf"\b(hasattr|getattr|isinstance|issubclass|callable|type)\({re.escape(subject.as_string())}[,)]"
    )
    return any(asking.search(test.as_string()) for test in conditions_of(subject))


def is_in_type_checking_block(node: nodes.NodeNG) -> bool:
    return any(
        isinstance(parent, nodes.If) and child in parent.body and last_name(parent.test) == "TYPE_CHECKING"
        for parent, child in lineage(node)
    )


def is_never_evaluated(node: nodes.NodeNG) -> bool:
    """In an annotation that no version of Python evaluates, or under `if TYPE_CHECKING`."""
    is_local = isinstance(node.frame(), nodes.FunctionDef) and isinstance(node.statement(), nodes.AnnAssign)
    is_lazy = is_local or "annotations" in node.root().future_imports
    return (is_lazy and is_annotation(node)) or is_in_type_checking_block(node)


def is_annotation(node: nodes.NodeNG) -> bool:
    for parent, child in lineage(node):
        if isinstance(parent, nodes.Arguments):
            return child not in (*(parent.defaults or []), *(parent.kw_defaults or []))
        if child is getattr(parent, "returns", None) or child is getattr(parent, "annotation", None):
            return True
        if parent.is_statement:
            break
    return False


def qualified_name(node: nodes.NodeNG) -> str:
    """Of what a decorator or metaclass refers to. Empty if that is unknown."""
    value = safe_infer(node.func if isinstance(node, nodes.Call) else node)
    return value.qname() if isinstance(value, nodes.FunctionDef | nodes.ClassDef) else ""
