"""Tells the messages that pylint can be sure of from its guesses. Whatever no rule here vouches for is a guess."""

import re
import warnings
from pathlib import Path

from astroid import MANAGER, AstroidError, Instance, nodes

from _tabwright import PROJECT
from _tabwright.certainty import calls, guards, imports, members, names, values
from _tabwright.certainty.project import Project, is_in_tests, is_own

WRONG_CALLS = {
    *("no-value-for-parameter", "too-many-function-args", "unexpected-keyword-arg", "redundant-keyword-arg"),
    *("missing-kwoa", "positional-only-arguments-expected"),
}
# Each is about the value of the node that it is reported on, or of the field named here.
WRONG_VALUES = {
    **dict.fromkeys(("not-an-iterable", "not-a-mapping", "unsupported-membership-test", "unsubscriptable-object"), ""),
    **dict.fromkeys(("unsupported-assignment-operation", "unsupported-delete-operation", "unhashable-member"), ""),
    **dict.fromkeys(
        ("not-context-manager", "not-async-context-manager", "async-context-manager-with-regular-with"), "items"
    ),
    **dict.fromkeys(("raising-bad-type", "raising-non-exception"), "exc"),
    **dict.fromkeys(("not-callable", "abstract-class-instantiated"), "func"),
    **{"unpacking-non-sequence": "value", "invalid-unary-operand-type": "operand", "bad-exception-cause": "cause"},
    **{"unsupported-binary-operation": "left right", "invalid-sequence-index": "value slice"},
    **{"bad-reversed-sequence": "args", "inherit-non-class": "bases", "catching-non-exception": ""},
}
# Plain from the line itself, which fails when it runs.
WRONG_LINES = {
    **dict.fromkeys(("notimplemented-raised", "too-many-format-args", "too-few-format-args"), "TypeError"),
    **dict.fromkeys(("format-needs-mapping", "mixed-format-string", "bad-string-format-type"), "TypeError"),
    **dict.fromkeys(("duplicate-bases", "inconsistent-mro", "invalid-enum-extension", "invalid-slots"), "TypeError"),
    **dict.fromkeys(("invalid-slice-index", "invalid-envvar-value", "too-many-positional-sub-patterns"), "TypeError"),
    **dict.fromkeys(("bad-format-character", "truncated-format-string", "invalid-slice-step"), "ValueError"),
    **{"missing-format-string-key": "KeyError", "misplaced-format-function": "AttributeError"},
}
# As plain, but the line itself runs: the failure comes later, or is swallowed.
WRONG_DEFINITIONS = {
    *("init-is-generator", "return-in-init", "unexpected-special-method-signature", "nonexistent-operator"),
    *("logging-unsupported-format", "logging-format-truncated", "logging-too-many-args", "logging-too-few-args"),
    *("invalid-all-object", "bad-except-order", "bidirectional-unicode"),
}
WRONG_RETURNS = re.compile(r"(invalid-.*|non-iterator)-returned")
# The compiler has the last word on these.
NOT_COMPILING = {
    *("syntax-error", "not-in-loop", "return-outside-function", "yield-outside-function", "duplicate-argument-name"),
    *(
        "too-many-star-expressions",
        "invalid-star-assignment-target",
        "star-needs-assignment-target",
        "repeated-keyword",
    ),
    *("nonlocal-and-global", "nonlocal-without-binding", "used-prior-global-declaration", "await-outside-async"),
    *("yield-inside-async-function", "bare-name-capture-pattern", "invalid-lazy-import", "invalid-unicode-codec"),
    *("invalid-character-nul", "multiple-class-sub-patterns", "bad-except-order"),
}
# Input for tests or for a type checker, which may be broken on purpose, and templates of projects.
NOT_CODE = re.compile(
    r"/(_*fixtures?_*|test_?data|typing[-_]\w+|tests?/(.*/)?(data|samples|cases|resources|inputs?|typing))/|\{\{"
)

IMPORT_ERRORS, NAME_ERRORS = {"ImportError", "ModuleNotFoundError"}, {"NameError", "UnboundLocalError"}
RAISES = {
    **dict.fromkeys((*WRONG_CALLS, *WRONG_VALUES), {"TypeError"}),
    **{symbol: {error} for symbol, error in WRONG_LINES.items()},
    **dict.fromkeys(("import-error", "no-name-in-module", "relative-beyond-top-level"), IMPORT_ERRORS),
    **dict.fromkeys(("undefined-variable", "used-before-assignment", "possibly-used-before-assignment"), NAME_ERRORS),
    **dict.fromkeys(("no-member", "assigning-non-slot", "access-member-before-definition"), {"AttributeError"}),
}


def compiles(path: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def subjects_of(symbol: str, node: nodes.NodeNG) -> list[nodes.NodeNG]:
    fields = [getattr(node, name) for name in WRONG_VALUES[symbol].split() if hasattr(node, name)] or [node]
    parts = [part for field in fields for part in (field if isinstance(field, list) else [field])]
    return [part[0] if isinstance(part, tuple) else part for part in parts]


def is_wrong_value(subject: nodes.NodeNG, project: Project) -> bool:
    if not values.is_settled(subject, project) or guards.is_inspected_first(subject):
        return False
    value = values.only_value(subject)
    cls = values.class_of(value)
    if cls and is_own(cls):
        is_open = not values.is_closed_class(cls, project) or (values.is_self(subject) and project.heirs_of(cls))
        return not is_open and not any(name.startswith("__") and name.endswith("__") for name in cls.instance_attrs)
    # What a library's class supports may come from C, or from a later version.
    is_builtin = isinstance(value, Instance) and cls is not None and cls.root().name == "builtins"
    return is_builtin or isinstance(value, nodes.Module | nodes.FunctionDef) or (cls is None and is_own(value))


def is_real(symbol: str, node: nodes.NodeNG, arguments: tuple[object, ...], project: Project) -> bool:
    if symbol in WRONG_CALLS:
        return calls.is_wrong_call(node, project)
    if symbol in WRONG_VALUES:
        return not guards.is_annotation(node) and all(
            is_wrong_value(each, project) for each in subjects_of(symbol, node)
        )
    if WRONG_RETURNS.fullmatch(symbol):
        returned = [each.value for each in node.nodes_of_class(nodes.Return, skip_klass=nodes.FunctionDef)]
        is_plain = all(each is None or is_wrong_value(each, project) for each in returned)
        return is_plain and not node.is_abstract() and not is_in_tests(node)
    match symbol:
        case "no-member":
            return members.is_missing_member(node, project)
        case "import-error":
            return imports.is_missing_module(node, str(arguments[0]).strip("'"), project)
        case "relative-beyond-top-level":
            return node.level > len(Path(node.root().file).relative_to(PROJECT).parents) - 1
        case "no-name-in-module":
            module = MANAGER.ast_from_module_name(str(arguments[1]))
            return members.module_lacks(module, str(arguments[0]), node, project)
        case "undefined-all-variable":
            return imports.lacks_name(node.root(), str(arguments[0]), project)
        case "undefined-variable" | "used-before-assignment":
            return isinstance(node, nodes.Name | nodes.AssignName) and names.is_undefined(node, project)
        case "logging-too-few-args" | "logging-unsupported-format" | "logging-format-truncated":
            # A message with no arguments is never formatted.
            return len(node.args) > 1 + (guards.last_name(node) == "log")
        case "function-redefined":
            return names.is_lost_definition(node)
        case "no-method-argument":
            return not is_in_tests(node) and names.lacks_self(node, project)
        case "assigning-non-slot":
            cls = values.class_of(values.only_value(node.expr))
            return is_wrong_value(node.expr, project) and cls is not None and is_own(cls)
    return symbol in WRONG_LINES or (symbol in WRONG_DEFINITIONS and not (is_in_tests(node) and node.is_function))


def claim_of(symbol: str, node: nodes.NodeNG) -> list[int] | None:
    """The code that could not run to its end if the message were true."""
    if symbol in WRONG_DEFINITIONS or symbol in NOT_COMPILING or symbol == "undefined-all-variable":
        return None
    first = last = node
    if isinstance(node, nodes.FunctionDef) or symbol == "function-redefined":
        # An import runs a `def`, which says nothing of the function. Its body must have run.
        if symbol == "function-redefined" or symbol.endswith("-returned"):
            return None
        first = last = node.body[0] if node.body else node
        first = last = getattr(first, "test", None) or getattr(first, "value", None) or first
    elif isinstance(node, nodes.With):
        first, last = node.items[0][0], node.items[-1][0]
    elif symbol == "unpacking-non-sequence" and isinstance(node, nodes.Assign):
        first = last = node.targets[0]
    elif (
        isinstance(node.parent, nodes.Subscript | nodes.Compare) and symbol in WRONG_VALUES and not WRONG_VALUES[symbol]
    ):
        first = last = node.parent
    span = [first.lineno, last.end_lineno, first.col_offset, last.end_col_offset]
    return None if None in span else span


def is_input(path: str) -> bool:
    """A package of the product itself may be called `fixtures`."""
    inner = path.removeprefix(PROJECT)
    is_product = Path(path).with_name("__init__.py").exists() and not re.search(r"/test|\{\{", inner)
    return bool(NOT_CODE.search(inner)) and not is_product and not Path(path).name.startswith("test_")


def judge(symbol: str, path: str, node: nodes.NodeNG | None, arguments: object, project: Project) -> dict[str, object]:
    """The fields that the page needs to sort a message into errors, notes and false alarms."""
    is_data = is_input(path)
    if symbol in NOT_COMPILING and not compiles(path):
        return {"isDoubtful": is_data}
    if node is None:
        # pylint also gives a syntax error where a module is imported that has one.
        return {"isDoubtful": symbol != "bidirectional-unicode"}
    raised = RAISES.get(symbol, set())
    in_tests = is_in_tests(node)
    caught = guards.expected_by_test(node) if in_tests else guards.caught_around(node)
    is_caught = bool(raised & caught)
    try:
        is_sure = not (
            is_data or is_caught or (guards.is_never_evaluated(node) and raised is not IMPORT_ERRORS)
        ) and is_real(symbol, node, arguments if isinstance(arguments, tuple) else (arguments,), project)
    except (AstroidError, RecursionError):
        is_sure = False
    return {"isDoubtful": not is_sure, "claim": claim_of(symbol, node), "isExpected": is_caught and in_tests}
