# This file is model-written.
"""The queue and the shelves."""


def test_drying_is_judged_on_the_firings_day(shop):
    k = shop()
    k.s.advance(3)
    a, b, c = k.green(height=10), k.green(height=11), k.green(height=21)
    for day, expected in [(3, []), (4, [a]), (5, [a, b]), (6, [a, b, c])]:
        firing = k.s.schedule("bisque", "04", day, 0)
        assert k.s.queue(firing) == expected
        k.s.cancel(firing)


def test_cone_must_suit_clay_and_every_glaze(shop):
    k = shop()
    k.s.add_clay("soft", "06")
    a, b = k.bisqued(), k.bisqued(clay="earth")
    k.bisqued()
    k.s.glaze(a, ["clear", "mid"])
    k.s.glaze(b, ["clear"])
    soft = k.green(clay="soft")
    for cone, expected in [("07", []), ("06", [b]), ("04", [b]), ("03", []), ("4", [a]), ("6", [a]), ("7", [])]:
        assert k.s.queue(k.plan("glaze", cone=cone)) == expected
    assert k.s.queue(k.plan(cone="05")) == []
    assert k.s.queue(k.plan(cone="06")) == [soft]


def test_ties_follow_glazing_order_not_ids_or_rush_order(shop):
    k = shop()
    a, b, c, d = [k.bisqued() for _ in range(4)]
    for piece in (d, c, b, a):
        k.s.glaze(piece, ["clear"])
    k.s.rush(a)
    k.s.rush(c)
    assert k.s.queue(k.plan("glaze")) == [c, a, d, b]


def test_one_bump_gives_no_priority_but_two_beat_rush(shop):
    k = shop(shelves=1)
    _, b, c = [k.green("ann", 20, 20) for _ in range(3)]
    k.fire()
    d = k.green("bob", 20, 20)
    k.s.rush(d)
    assert k.s.queue(k.plan()) == [d, b, c]
    k.fire()
    e = k.green("bob", 20, 20)
    k.s.rush(e)
    k.s.rush(c)
    assert k.s.queue(k.plan()) == [b, c, e]


def test_more_bumps_beat_an_earlier_submission(shop):
    k = shop(shelves=1)
    k.s.add_clay("soft", "06")
    early, late = k.green("ann", 20, 20, clay="soft"), k.green("bob", 20, 20)
    blocker = k.green("cy", 20, 20)
    k.s.rush(blocker)
    k.fire(cone="04")
    k.s.rush(k.green("cy", 20, 20))
    k.fire(cone="06")
    assert k.s.queue(k.plan(cone="06")) == [late, early]
    k.s.abort(k.start(cone="06"))
    assert (k.s.piece(early).bumps, k.s.piece(late).bumps) == (2, 2)
    assert k.s.queue(k.plan(cone="06")) == [early, late]
    k.s.abort(k.start(cone="06"))
    assert (k.s.piece(early).bumps, k.s.piece(late).bumps) == (2, 3)
    assert k.s.queue(k.plan(cone="06")) == [late, early]


def test_rush_limit_counts_loaded_pieces_and_frees_on_withdrawal(shop):
    k = shop()
    a, b = k.green(), k.green()
    k.s.rush(a)
    k.refused("rush", a)
    k.s.rush(b)
    plain = k.green("bob")
    k.load()
    k.refused("rush", plain)
    c = k.green()
    k.refused("rush", c)
    k.s.withdraw(a)
    assert k.status(a) == ("withdrawn", 0, False)
    k.s.rush(k.green())
    k.refused("rush", k.green())
    k.s.rush(k.green("bob"))


def test_third_pieces_wait_for_other_owners(shop):
    k = shop()
    a1, a2, a3 = [k.green("ann") for _ in range(3)]
    b1, b2, b3 = [k.green("bob") for _ in range(3)]
    a4, c1 = k.green("ann"), k.green("cy")
    firing = k.plan()
    assert k.s.queue(firing) == [a1, a2, a3, b1, b2, b3, a4, c1]
    k.s.load(firing)
    assert k.shelves(firing) == [[a1, a2, b1, b2, c1, a3, b3, a4]]


def test_only_placed_pieces_count_towards_deferral(shop):
    k = shop(shelves=1)
    a, big, c, d = k.green(), k.green("ann", 20, 20), k.green(), k.green("bob")
    assert k.shelves(k.load()) == [[a, c, d]]
    assert k.status(big) == ("green", 0, False)


def test_twice_bumped_pieces_are_never_deferred_but_count_as_placed(shop):
    k = shop(shelves=1)
    a, b, c = [k.green() for _ in range(3)]
    for _ in range(2):
        k.s.rush(k.green("dee", 20, 20))
        k.fire()
    rushed, other = k.green(), k.green("bob")
    k.s.rush(rushed)
    assert k.shelves(k.load()) == [[a, b, c, other, rushed]]


def test_clearance_depends_on_the_kind_of_firing(shop):
    k = shop()
    a, b, c = k.green("ann", 20, 20, 4), k.green("bob", 20, 20, 5), k.green("cy", 20, 20, 7)
    firing = k.start()
    assert k.s.firing(firing).heights == [5, 10, 10]
    k.finish(firing)
    for piece in (a, b, c):
        k.s.glaze(piece, ["clear"])
    assert k.s.firing(k.load("glaze")).heights == [10, 10, 10]


def test_least_growth_beats_tightest_fit(shop):
    k = shop()
    a, b, c = k.green("ann", 20, 15, 4), k.green("bob", 20, 10, 14), k.green("cy", 5, 5, 9)
    assert k.shelves(k.load()) == [[a], [b, c]]


def test_tightest_fit_then_lowest_shelf(shop):
    k = shop()
    a, b, c = k.green("ann", 20, 12, 4), k.green("bob", 20, 15, 9), k.green("cy", 20, 15, 4)
    d, e = k.green("dee", 10, 10), k.green("dee", 1, 1)
    assert k.shelves(k.load()) == [[a], [b, d], [c, e]]


def test_an_existing_shelf_grows_before_a_new_one_opens(shop):
    k = shop()
    a, b, c = k.green("ann", 20, 10, 4), k.green("bob", 20, 20, 4), k.green("cy", 20, 10, 24)
    view = k.s.firing(k.load())
    assert (view.shelves, view.heights) == ([[a, c], [b]], [25, 5])


def test_growth_respects_the_kilns_height(shop):
    k = shop()
    a, b = k.green("ann", 20, 20, 24), k.green("bob", 5, 5, 4)
    k.green("cy", 5, 5, 15)
    d = k.green("dee", 5, 5, 14)
    view = k.s.firing(k.load())
    assert (view.shelves, view.heights) == ([[a], [b, d]], [25, 15])


def test_runny_margin_takes_shelf_area(shop):
    k = shop()
    a = k.glazed("ash", "ann", 18, 8)
    b = k.glazed("clear", "bob", 20, 11)
    c = k.glazed("clear", "cy", 20, 10)
    assert k.shelves(k.load("glaze")) == [[a, c], [b]]


def test_sensitive_piece_cannot_open_a_shelf_above_fumes_and_is_not_retried(shop):
    k = shop()
    fuming, early = k.glazed("chrome"), k.glazed("tin", "bob")
    spacer, late = k.glazed("clear", "cy", 20, 20), k.glazed("tin", "dee")
    firing = k.start("glaze")
    assert k.shelves(firing) == [[fuming], [spacer], [late]]
    assert k.status(early) == ("glazed", 1, False)


def test_fuming_piece_goes_above_but_not_below_a_sensitive_one(shop):
    k = shop()
    a, b = k.glazed("clear", "ann", 20, 15), k.glazed("tin", "bob", 20, 15)
    c, d = k.glazed("chrome", "cy"), k.glazed("chrome", "dee")
    assert k.shelves(k.load("glaze")) == [[a], [b], [c, d]]


def test_layered_pieces_carry_every_trait(shop):
    k = shop()
    a, b = k.bisqued("ann", 18, 8), k.bisqued("bob")
    k.s.glaze(b, ["white", "tin"])
    k.s.glaze(a, ["clear", "chrome", "white"])
    c, d = k.glazed("clear", "cy", 20, 11), k.glazed("clear", "dee", 20, 10)
    assert k.shelves(k.load("glaze")) == [[b, c], [a, d]]
