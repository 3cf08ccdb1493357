# This file is model-written.
"""Saving and restoring."""

import json

import pytest


def test_bad_saves_are_invalid(shop):
    from kilnshare import InvalidInput, Studio

    text = shop().s.to_json()
    json.loads(text)
    for bad in ("", "kiln", "null", "7", "[]", "{}", '{"teapot": 1}', text[: len(text) // 2]):
        with pytest.raises(InvalidInput):
            Studio.from_json(bad)


def test_copy_is_independent_and_continues_ids_and_bookings(shop):
    k = shop()
    k.green()
    k.plan()
    k.s.deposit("ann", 40)
    original = k.s
    k.restore()
    k.refused("schedule", "bisque", "04", 6, 0)
    k.refused("add_member", "ann")
    assert (k.green(), k.s.schedule("bisque", "04", 7, 0)) == (2, 2)
    k.s.deposit("ann", 2)
    assert k.s.statement("ann") == [(5, "deposit", 40), (5, "deposit", 2)]
    assert (original.balance("ann"), original.submit("ann", "stone", 1, 1, 1)) == (40, 2)


def test_glazing_order_traits_and_ranges_survive(shop):
    k = shop()
    a, b, c, d = [k.bisqued(owner) for owner in ("ann", "bob", "cy", "dee")]
    k.s.glaze(d, ["mid"])
    k.s.glaze(c, ["tin"])
    k.s.glaze(b, ["clear"])
    k.restore()
    k.s.glaze(a, ["chrome"])
    assert k.s.queue(k.plan("glaze", cone="5")) == [d, c, b, a]
    assert k.shelves(k.load("glaze")) == [[c, b], [a]]


def test_loaded_firing_remembers_who_was_left_behind(shop):
    k = shop(shelves=1)
    a, b = k.green("ann", 20, 20, 20), k.green("bob")
    firing = k.s.schedule("bisque", "04", 3, 100)
    k.s.load(firing)
    late = k.green("cy")
    k.restore()
    assert (k.shelves(firing), k.s.firing(firing).heights, k.s.quote(firing)) == ([[a]], [25], {"ann": 100})
    k.s.advance(3)
    k.s.start(firing)
    k.restore()
    assert (k.s.piece(b).bumps, k.s.piece(late).bumps) == (1, 0)


def test_running_firing_remembers_charges_and_ruin_survives(shop):
    k = shop()
    runny, plain = k.glazed("ash", "ann", 18, 8, 20), k.glazed("clear", "bob", 20, 10, 20)
    k.s.rush(plain)
    firing = k.start("glaze", 200, "8")
    k.restore()
    k.finish(firing, [runny, plain])
    k.restore()
    assert [entry[1:] for entry in k.s.statement("bob")] == [("fee", -125), ("refund", 125)]
    assert (k.s.wear, k.s.usable_shelves) == (3, 3)
    k.s.service()
    assert k.s.usable_shelves == 4


def test_abort_history_and_rush_survive(shop):
    k = shop()
    piece = k.green()
    k.s.rush(piece)
    k.s.abort(k.start())
    k.restore()
    assert k.status(piece) == ("green", 0, True)
    k.s.abort(k.start())
    assert k.status(piece) == ("cracked", 0, False)


def test_credit_and_drying_survive(shop):
    k = shop(credit=10)
    k.green("ann", 20, 20, 20)
    k.fire(cost=11)
    k.green("ann")
    wet, dry = k.green("bob", height=21), k.green("bob", height=20)
    k.restore()
    assert k.s.queue(k.s.schedule("bisque", "04", k.s.today + 2, 0)) == [dry]
    assert k.s.queue(k.s.schedule("bisque", "04", k.s.today + 4, 0)) == [wet, dry]
