# This file is model-written.
"""Arguments, materials, pieces and the calendar."""

import pytest


def test_new_studio_and_error_family():
    from kilnshare import InvalidInput, KilnError, NotFound, Refused, Studio

    s = Studio(width=20, depth=30, height=40, shelves=3, credit=0)
    assert (s.today, s.wear, s.usable_shelves) == (0, 0, 3)
    assert all(issubclass(error, KilnError) for error in (InvalidInput, NotFound, Refused))
    for args in [(0, 9, 9, 1), (9, 9.0, 9, 1), (9, 9, "9", 1), (9, 9, 9, True), (9, 9, 9, 0), (9, 9, 9, 1, -1)]:
        with pytest.raises(InvalidInput):
            Studio(*args)


def test_numbers_are_checked(shop):
    k = shop()
    for bad in (0, -1, True, 2.0, "2", None):
        k.invalid("deposit", "ann", bad)
        k.invalid("advance", bad)
        k.invalid("submit", "ann", "stone", 5, bad, 5)
    for bad in (-1, False, 2.0):
        k.invalid("schedule", "bisque", "04", bad, 0)
        k.invalid("schedule", "bisque", "04", 0, bad)
    k.green()
    k.invalid("piece", True)
    assert (k.s.today, k.s.statement("ann")) == (0, [])


def test_names_are_exact_and_have_separate_namespaces(shop):
    k = shop()
    k.s.add_member("Ann")
    k.s.add_member("ann ")
    k.s.add_member("stone")
    k.s.add_clay("ann", "6")
    k.s.add_glaze("stone", "6", "6")
    k.refused("add_member", "ann")
    k.refused("add_clay", "stone", "6")
    k.refused("add_glaze", "clear", "1", "2")
    for bad in ("", "  ", None, 3):
        k.invalid("add_member", bad)
    k.unknown("balance", "ANN")


def test_cone_scale_and_traits(shop):
    k = shop()
    for index, (low, high) in enumerate([("010", "09"), ("06", "04"), ("01", "1"), ("9", "10")]):
        k.invalid("add_glaze", f"g{index}", high, low)
        k.s.add_glaze(f"g{index}", low, high)
    for bad in ("0", "00", "11", "011", "006", 6):
        k.invalid("add_clay", "new", bad)
    for bad in (["shiny"], ["fuming", "sensitive"], ["runny", "runny"], "runny"):
        k.invalid("add_glaze", "new", "1", "2", bad)
    k.s.add_glaze("new", "1", "2", ("runny", "fuming"))


def test_error_precedence(shop):
    k = shop()
    piece = k.green()
    firing = k.plan()
    k.invalid("submit", "nobody", "stone", 0, 5, 5)
    k.unknown("submit", "ann", "mud", 500, 5, 5)
    k.invalid("add_clay", "stone", "99")
    k.invalid("glaze", 99, [])
    k.unknown("glaze", piece, ["nothing"])
    k.invalid("schedule", "bisque", "6", 0, 0)
    k.invalid("finish", 99, [piece, piece])
    k.unknown("finish", firing, [99])
    for method in ("piece", "rush", "withdraw", "firing", "queue", "load", "quote", "start", "abort", "cancel"):
        k.unknown(method, 99)


def test_failed_calls_consume_no_ids(shop):
    k = shop()
    assert k.green() == 1
    k.refused("submit", "ann", "stone", 21, 1, 1)
    assert k.s.schedule("bisque", "04", 0, 0) == 1
    k.refused("schedule", "bisque", "04", 1, 0)
    assert k.green() == 2
    assert k.s.schedule("glaze", "04", 2, 0) == 2
    assert k.status(2) == ("green", 0, False)


def test_submit_allows_turning_and_counts_rounded_clearance(shop):
    k = shop(10, 30, 24)
    k.green("ann", 30, 10, 19)
    k.green("ann", 10, 30, 19)
    k.refused("submit", "ann", "stone", 11, 11, 1)
    k.refused("submit", "ann", "stone", 31, 1, 1)
    k.refused("submit", "ann", "stone", 1, 1, 20)


def test_glaze_needs_a_bisqued_piece_and_one_to_three_glazes(shop):
    k = shop()
    piece = k.bisqued()
    k.refused("glaze", k.green(), ["clear"])
    for bad in ([], ["clear", "clear"], ["clear", "white", "mid", "ash"], "ash"):
        k.invalid("glaze", piece, bad)
    k.s.glaze(piece, ("clear", "white", "mid"))
    assert k.s.piece(piece).state == "glazed"
    k.refused("glaze", piece, ["clear"])


def test_refused_glazing_leaves_no_trace(shop):
    k = shop()
    k.s.add_glaze("cool", "010", "07")
    piece = k.bisqued("ann", 20, 20, 4, "earth")
    for bad in (["mid"], ["cool", "clear"], ["chrome", "tin"], ["ash"]):
        k.refused("glaze", piece, bad)
        assert k.s.piece(piece).state == "bisqued"
    k.s.glaze(piece, ["cool"])
    assert k.shelves(k.load("glaze", cone="010")) == [[piece]]


def test_glazing_checks_runny_margin_and_glaze_clearance(shop):
    k = shop()
    wide, fits, tall = k.bisqued("ann", 19, 5, 4), k.bisqued("ann", 18, 18, 37), k.bisqued("ann", 5, 5, 38)
    k.refused("glaze", wide, ["clear", "white", "mid"])
    k.s.glaze(wide, ["clear", "white"])
    k.s.glaze(fits, ["ash", "clear", "white"])
    k.refused("glaze", tall, ["clear"])


def test_bisque_cones_and_kinds(shop):
    k = shop()
    for cone in ("09", "03", "4", "8"):
        k.invalid("schedule", "bisque", cone, 0, 0)
    k.invalid("schedule", "raku", "06", 0, 0)
    k.s.schedule("bisque", "08", 0, 0)
    view = k.s.firing(k.s.schedule("bisque", "04", 2, 0))
    assert (view.state, view.shelves, view.heights) == ("planned", [], [])


def test_high_firings_book_three_days(shop):
    k = shop()
    k.s.schedule("glaze", "6", 10, 0)
    k.refused("schedule", "glaze", "5", 12, 0)
    k.refused("schedule", "glaze", "10", 8, 0)
    k.refused("schedule", "glaze", "06", 9, 0)
    k.s.schedule("glaze", "06", 8, 0)
    k.s.schedule("glaze", "5", 13, 0)
    k.s.schedule("glaze", "5", 15, 0)
    k.s.advance(3)
    k.refused("schedule", "glaze", "5", 2, 0)
    k.s.schedule("glaze", "5", 3, 0)


def test_cancelled_lapsed_and_aborted_firings_free_their_days(shop):
    k = shop()
    k.green()
    first = k.start()
    k.refused("schedule", "bisque", "04", 6, 0)
    k.s.abort(first)
    k.s.cancel(k.s.schedule("bisque", "04", 5, 0))
    k.s.schedule("glaze", "10", 5, 0)
    k.s.advance(1)
    assert k.s.schedule("bisque", "04", 6, 0) == 4


def test_returned_values_are_snapshots(shop):
    k = shop()
    piece = k.green()
    k.s.deposit("ann", 5)
    before = k.s.piece(piece)
    firing = k.load()
    view = k.s.firing(firing)
    k.s.firing(firing).shelves[0].append(99)
    k.s.firing(firing).heights.clear()
    k.s.statement("ann").clear()
    k.s.quote(firing)["ann"] = 77
    k.s.start(firing)
    assert (before.state, view.state) == ("green", "loaded")
    assert (k.shelves(firing), k.s.firing(firing).heights) == ([[piece]], [5])
    assert k.s.statement("ann") == [(0, "deposit", 5)]
