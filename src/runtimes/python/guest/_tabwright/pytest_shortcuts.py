"""Spares pytest work that does not depend on the project, or does it ahead of time."""

import ast
import importlib
import importlib.metadata
import sys

import _pytest.assertion.rewrite
import _pytest.fixtures


def locate_quickly() -> None:
    """pytest's own walk, which gives each new node the place of its assertion, is a fifth of a small check."""
    rewrite = _pytest.assertion.rewrite
    visit = rewrite.AssertionRewriter.visit_Assert

    def visit_and_locate(rewriter: object, assertion: ast.Assert) -> list[ast.stmt]:
        statements = visit(rewriter, assertion)
        place = {name: getattr(assertion, name) for name in assertion._attributes}
        waiting: list[object] = [*statements]
        for each in waiting:
            if type(each) is list:
                waiting += each
            elif isinstance(each, ast.AST):
                fields = each.__dict__
                waiting += fields.values()
                if "lineno" not in fields and each._attributes:
                    fields.update(place)
        return statements

    rewrite.traverse_node = lambda _node: ()
    rewrite.AssertionRewriter.visit_Assert = visit_and_locate


def list_own_fixtures() -> None:
    """pytest examines every name in each of its own modules and plugins to find its few fixtures."""

    def fixtures_in(holder: object) -> list[str]:
        kind = _pytest.fixtures.FixtureFunctionDefinition
        return [name for name in dir(holder) if type(getattr(holder, name, None)) is kind]

    modules = [module for name, module in sys.modules.items() if name.startswith("_pytest.")]
    known = {id(module): fixtures_in(module) for module in modules}
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    of_instances = {each: fixtures_in(each) for each in classes if each.__module__.startswith("_pytest.")}

    def names_in(holder: object) -> list[str]:
        names = known.get(id(holder), of_instances.get(type(holder)))
        return dir(holder) if names is None else names

    _pytest.fixtures.dir = names_in


def take_shortcuts() -> None:
    for lazily_imported in ("pytest", "pdb", "unittest.mock", "_pytest._argcomplete", "_strptime"):
        importlib.import_module(lazily_imported)
    # The report's header asks for this, which imports much of `email`.
    importlib.metadata.version("pluggy")
    locate_quickly()
    list_own_fixtures()
