"""Each of these must pass both in the sandbox and on CPython 3.14. Earlier versions crash."""

import ast
import copy
import functools
import json
import operator
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest


class Calling:
    def __init__(self, function, call=False):
        self.function = function
        if call:
            function()

    def __getattr__(self, _name):
        return self.function()

    def __repr__(self):
        return str(self.function())

    def __eq__(self, _other):
        return self.function()

    def __call__(self):
        return self.function()

    def __reduce__(self):
        return int, (len(str(self.function())),)

    value = property(lambda self: self.function())


# Each calls a function by way of C.
DETOURS = {
    "partial": lambda function: functools.partial(function)(),
    "lru_cache": lambda function: functools.lru_cache(function)(),
    "getattr": lambda function: Calling(function).missing,
    "property": lambda function: operator.attrgetter("value")(Calling(function)),
    "repr": lambda function: len(repr([{0: Calling(function)}])),
    "eq": lambda function: [Calling(function)] == [0],
    "call": lambda function: Calling(function)(),
    "init": lambda function: bool(Calling(function, call=True)),
    "generator": lambda function: list(function() for _ in [0]),
    "sorted": lambda function: sorted([0], key=lambda _: function()),
    "json": lambda function: json.dumps([set()], default=lambda _: bool(function())),
    "pickle": lambda function: pickle.dumps([Calling(function)]),
    "re": lambda function: re.sub("a", lambda _: str(function()), "a"),
    "eval": lambda function: eval("function()"),
}


def recurse(detour, levels):
    """Returns how many levels it got down, and whether a RecursionError stopped it."""
    reached = 0

    def descend():
        nonlocal reached
        reached += 1
        return reached < levels and detour(descend)

    try:
        descend()
    except RecursionError:
        return reached, True
    return reached, False


@pytest.fixture(params=["main", "thread"])
def run(request):
    with ThreadPoolExecutor(1) as pool:
        yield (lambda function: function()) if request.param == "main" else lambda f: pool.submit(f).result()


@pytest.fixture
def raised_limit():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(200_000)
    yield
    sys.setrecursionlimit(limit)


def test_endless_recursion_through_c_raises_at_the_limit(run):
    results = run(lambda: {name: recurse(detour, 10**9) for name, detour in DETOURS.items()})
    # A level has up to six Python frames.
    assert {name for name, (reached, raised) in results.items() if not raised or reached < 150} == set()


def test_a_thousand_levels_through_c_fit(run, raised_limit):
    results = run(lambda: {name: recurse(detour, 1000) for name, detour in DETOURS.items()})
    assert results == dict.fromkeys(DETOURS, (1000, False))


def test_the_stack_runs_out_before_a_raised_limit(raised_limit):
    assert recurse(DETOURS["sorted"], 10**9)[1]


def test_plain_recursion_reaches_a_raised_limit(run, raised_limit):
    def depth(levels):
        return levels and 1 + depth(levels - 1)

    assert run(lambda: depth(100_000)) == 100_000


def nested(levels, wrap=lambda inner: [inner]):
    return functools.reduce(lambda inner, _: wrap(inner), range(levels), 0)


def test_deep_data_is_handled(run):
    def handle():
        data = nested(5000)
        assert json.loads(json.dumps(data)) == pickle.loads(pickle.dumps(data)) == data
        assert len(repr(data)) == 10_001
        assert eval("1" + "+1" * 2000) == 2001 and ast.parse("a" + ".a" * 2000)
        assert eval("(" * 90 + "1" + ")" * 90) == 1

    run(handle)


def test_data_that_is_too_deep_raises(run):
    loop, other = [], []
    loop.append(loop)
    other.append(other)
    attempts = [
        lambda: loop == other,
        lambda: json.dumps(loop, check_circular=False),
        lambda: json.loads("[" * 10**6),
        lambda: copy.deepcopy(nested(2000)),
        lambda: re.compile("(" * 2000 + ")" * 2000),
        lambda: ast.parse("-" * 10_000 + "1"),
    ]
    for attempt in attempts:
        with pytest.raises((RecursionError, MemoryError)):
            run(attempt)


def test_a_long_chain_is_freed(run):
    class Node:
        freed = 0

        def __init__(self, following):
            self.following = following

        def __del__(self):
            Node.freed += 1

    run(lambda: [bool(nested(30_000, wrap)) for wrap in (Node, lambda inner: [inner], lambda inner: {0: inner})])
    assert Node.freed == 30_000
