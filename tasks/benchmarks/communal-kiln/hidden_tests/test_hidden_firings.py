# This file is model-written.
"""The life of a firing, and the kiln's upkeep."""


def test_a_piece_goes_from_green_to_done(shop):
    k = shop()
    piece = k.green()
    for kind, outcome in [("bisque", "bisqued"), ("glaze", "done")]:
        k.s.rush(piece)
        firing = k.load(kind)
        assert (k.s.firing(firing).state, k.s.piece(piece).state) == ("loaded", "loaded")
        k.s.start(firing)
        assert (k.s.firing(firing).state, k.s.piece(piece).state) == ("firing", "firing")
        k.refused("withdraw", piece)
        k.finish(firing)
        assert (k.s.firing(firing).state, k.shelves(firing)) == ("done", [[piece]])
        assert k.status(piece) == (outcome, 0, False)
        k.refused("rush", piece)
        if kind == "bisque":
            k.s.glaze(piece, ["clear"])
    k.refused("withdraw", piece)


def test_operations_need_the_right_firing_state(shop):
    k = shop()
    firing = k.plan()
    k.refused("load", firing)
    for method in ("quote", "start", "finish", "abort"):
        k.refused(method, firing)
    k.s.cancel(firing)
    k.green()
    for method in ("queue", "load", "cancel"):
        k.refused(method, firing)
    firing = k.load()
    for method in ("queue", "load", "finish", "abort"):
        k.refused(method, firing)
    k.s.start(firing)
    for method in ("queue", "load", "quote", "start", "cancel"):
        k.refused(method, firing)
    k.finish(firing)
    for method in ("finish", "abort", "cancel"):
        k.refused(method, firing)


def test_an_early_load_holds_the_kiln_until_finished(shop):
    k = shop()
    k.green()
    first, second = k.s.schedule("bisque", "04", 2, 0), k.s.schedule("bisque", "04", 9, 0)
    k.s.load(first)
    piece = k.green()
    k.refused("start", first)
    k.refused("load", second)
    k.refused("service")
    k.s.advance(2)
    k.s.start(first)
    k.s.advance(6)
    k.refused("load", second)
    k.refused("service")
    k.s.finish(first)
    k.s.load(second)
    assert k.shelves(second) == [[piece]]
    assert k.s.piece(piece).bumps == 0


def test_finish_waits_for_the_booked_days(shop):
    k = shop()
    for cone, days in [("5", 2), ("6", 3)]:
        k.glazed()
        firing = k.start("glaze", cone=cone)
        k.s.advance(days - 1)
        k.refused("finish", firing)
        k.s.advance(1)
        k.s.finish(firing)


def test_refused_finish_changes_nothing(shop):
    k = shop()
    runny, plain = k.glazed("ash", "ann", 8, 8, 20), k.glazed("clear", "bob", 20, 15, 20)
    outsider = k.green()
    firing = k.start("glaze", 400)
    k.s.advance(2)
    k.refused("finish", firing, [runny, plain, outsider])
    k.unknown("finish", firing, [runny, plain, 99])
    assert (k.s.piece(runny).state, k.s.usable_shelves, k.s.balance("bob")) == ("firing", 4, -300)
    k.s.finish(firing, [plain])
    assert (k.s.piece(runny).state, k.s.piece(plain).state) == ("done", "cracked")


def test_lapsed_load_is_unloaded_without_fees_bumps_or_wear(shop):
    k = shop(shelves=1)
    a, b = k.green("ann", 20, 20), k.green("bob", 20, 20)
    k.s.rush(b)
    firing = k.load(cost=500)
    planned, future = k.s.schedule("bisque", "04", 7, 0), k.s.schedule("bisque", "04", 9, 0)
    k.s.advance(4)
    view = k.s.firing(firing)
    assert (view.state, view.shelves, view.heights) == ("cancelled", [], [])
    assert k.s.firing(planned).state == "cancelled"
    assert k.s.queue(future) == [b, a]
    assert (k.status(a), k.status(b)) == (("green", 0, False), ("green", 0, True))
    assert (k.s.wear, k.s.statement("bob")) == (0, [])


def test_cancel_keeps_tie_break_positions(shop):
    k = shop()
    a, b, c = k.bisqued(), k.bisqued(), k.bisqued()
    k.s.glaze(b, ["clear"])
    k.s.glaze(a, ["clear"])
    firing = k.load("glaze")
    k.s.glaze(c, ["clear"])
    k.s.cancel(firing)
    assert k.s.queue(k.plan("glaze")) == [b, a, c]


def test_withdrawal_reloads_from_current_candidates(shop):
    k = shop(shelves=1)
    a, b = k.green("ann", 20, 10, 20), k.green("bob", 20, 10, 20)
    firing = k.s.schedule("bisque", "04", 5, 100)
    k.s.load(firing)
    late = k.green("cy", 20, 20, 20)
    k.s.rush(late)
    k.s.withdraw(a)
    assert k.shelves(firing) == [[late]]
    assert k.s.quote(firing) == {"cy": 125}
    k.s.advance(5)
    k.s.start(firing)
    assert (k.status(a), k.status(b)) == (("withdrawn", 0, False), ("green", 1, False))


def test_withdrawing_a_spacer_reapplies_the_fume_rule(shop):
    k = shop()
    a, spacer, c = k.glazed("chrome"), k.glazed("clear", "bob", 20, 20), k.glazed("tin", "cy")
    firing = k.load("glaze")
    k.s.withdraw(spacer)
    assert (k.shelves(firing), k.s.piece(c).state) == ([[a]], "glazed")
    k.s.withdraw(a)
    k.s.start(firing)
    assert k.status(c) == ("firing", 0, False)


def test_withdrawing_the_last_piece_makes_the_firing_planned(shop):
    k = shop()
    piece = k.green()
    firing = k.load()
    k.s.withdraw(piece)
    view = k.s.firing(firing)
    assert (view.state, view.shelves, view.heights) == ("planned", [], [])
    k.refused("withdraw", piece)
    k.s.service()


def test_withdrawing_a_left_behind_piece_neither_reloads_nor_bumps(shop):
    k = shop(shelves=1)
    _, b, c = [k.green("ann", 20, 20) for _ in range(3)]
    k.fire()
    firing = k.s.schedule("bisque", "04", k.s.today + 1, 0)
    k.s.load(firing)
    late = k.green("bob")
    k.s.rush(late)
    k.s.withdraw(c)
    k.s.advance(1)
    k.s.start(firing)
    assert k.shelves(firing) == [[b]]
    assert (k.status(c), k.status(late)) == (("withdrawn", 0, False), ("green", 0, True))
    k.finish(firing)
    assert k.status(b) == ("bisqued", 0, False)


def test_worn_kiln_refuses_only_high_loads_until_serviced(shop):
    k = shop(shelves=1)
    for _ in range(6):
        k.glazed("clear", "ann", 20, 20)
    for cone, wear in [("6", 3), ("10", 6), ("5", 7)]:
        k.fire("glaze", cone=cone)
        assert k.s.wear == wear
    k.s.cancel(k.load("glaze", cone="6"))
    k.s.abort(k.start("glaze", cone="06"))
    assert k.s.wear == 8
    k.s.cancel(k.load("glaze", cone="5"))
    firing = k.plan("glaze", cone="6")
    k.refused("load", firing)
    assert len(k.s.queue(firing)) == 3
    k.s.service()
    assert k.s.wear == 0
    k.s.load(firing)


def test_each_ruined_shelf_counts_once_and_limits_later_loads(shop):
    k = shop(shelves=3)
    runny = [k.glazed("ash", owner, 18, 8) for owner in ("ann", "bob", "cy")]
    k.finish(k.start("glaze"), runny)
    assert k.s.usable_shelves == 1
    a, b = k.green("ann", 20, 20), k.green("bob", 20, 20)
    firing = k.load()
    assert k.shelves(firing) == [[a]]
    k.s.cancel(firing)
    k.s.service()
    assert k.s.usable_shelves == 3
    assert k.shelves(k.load()) == [[a], [b]]


def test_without_shelves_pieces_are_accepted_but_not_loaded(shop):
    k = shop(shelves=1)
    bare, layered = k.bisqued(), k.bisqued()
    k.s.glaze(layered, ["clear", "white", "tin"])
    k.finish(k.start("glaze"), [layered])
    assert k.s.usable_shelves == 0
    k.s.glaze(bare, ["clear"])
    piece = k.green()
    firing = k.plan()
    k.refused("load", firing)
    assert (k.s.queue(firing), k.status(piece)) == ([piece], ("green", 0, False))


def test_second_abort_cracks_across_stages_with_a_full_refund_and_no_ruin(shop):
    k = shop()
    fresh = k.glazed("clear", "bob", 20, 10, 20)
    piece = k.green("ann", 18, 8, 20)
    k.s.abort(k.start())
    k.fire()
    k.s.glaze(piece, ["ash"])
    k.s.rush(piece)
    k.s.rush(fresh)
    firing = k.start("glaze", 200)
    k.s.abort(firing)
    view = k.s.firing(firing)
    assert (view.state, view.shelves, view.heights) == ("aborted", [[fresh, piece]], [25])
    assert (k.status(piece), k.status(fresh)) == (("cracked", 0, False), ("glazed", 0, True))
    assert (k.s.balance("ann"), k.s.usable_shelves) == (0, 4)
