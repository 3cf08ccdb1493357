"""Spares pytest work that does not depend on the project, or does it ahead of time."""

import ast
import importlib
import importlib.metadata
import sys

import _pytest.assertion.rewrite
import _pytest.fixtures


def nodes_without_location(root: ast.AST) -> list[ast.AST]:
    """All that pytest needs of its walk over each rewritten assertion, which is a tenth of a small check."""
    nodes = [root]
    for node in nodes:
        for value in vars(node).values():
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif type(value) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
    return [node for node in nodes if node._attributes and getattr(node, "lineno", None) is None]


def list_own_fixtures() -> None:
    """pytest examines every name in each of its own modules to find its few fixtures."""
    kind = _pytest.fixtures.FixtureFunctionDefinition
    known = {
        id(module): sorted(key for key, value in vars(module).items() if type(value) is kind)
        for name, module in sys.modules.items()
        if name.startswith("_pytest.")
    }
    _pytest.fixtures.dir = lambda holder: known[id(holder)] if id(holder) in known else dir(holder)


def take_shortcuts() -> None:
    for lazily_imported in ("pytest", "pdb", "unittest.mock", "_pytest._argcomplete", "_strptime"):
        importlib.import_module(lazily_imported)
    # The report's header asks for this, which imports much of `email`.
    importlib.metadata.version("pluggy")
    _pytest.assertion.rewrite.traverse_node = nodes_without_location
    list_own_fixtures()
