# This file is model-written.
"""Shares, surcharges, credit and refunds."""


def test_half_full_kiln_pays_the_whole_cost(shop):
    k = shop()
    k.green("ann", 20, 10, 30)
    k.green("bob", 20, 10, 10)
    firing = k.load(cost=1000)
    assert k.s.quote(firing) == {"ann": 750, "bob": 250}
    assert k.s.balance("ann") == 0


def test_underfilled_kiln_pays_a_part_rounded_down_before_the_split(shop):
    k = shop()
    k.green("ann", 10, 10, 10)
    k.green("bob", 10, 10, 20)
    assert k.s.quote(k.load(cost=1005)) == {"ann": 125, "bob": 251}


def test_leftover_cents_go_to_the_largest_remainders(shop):
    k = shop()
    k.green("ann", 20, 10, 30)
    k.green("bob", 10, 10, 30)
    k.green("cy", 10, 10, 10)
    assert k.s.quote(k.load(cost=107)) == {"ann": 64, "bob": 32, "cy": 11}


def test_remainder_ties_go_to_the_larger_volume(shop):
    k = shop()
    k.green("ann", 20, 10, 10)
    k.green("bob", 20, 10, 30)
    assert k.s.quote(k.load(cost=102)) == {"ann": 25, "bob": 77}


def test_equal_volumes_tie_by_id_not_placement_or_name(shop):
    k = shop()
    a, b = k.bisqued("bob", 20, 10, 20), k.bisqued("ann", 20, 10, 20)
    k.s.glaze(b, ["clear"])
    k.s.glaze(a, ["clear"])
    assert k.s.quote(k.load("glaze", 101)) == {"bob": 51, "ann": 50}


def test_split_is_per_piece_not_per_owner(shop):
    k = shop()
    for owner in ("ann", "ann", "bob", "bob"):
        k.green(owner, 10, 10, 20)
    assert k.s.quote(k.load(cost=102)) == {"ann": 52, "bob": 50}


def test_huge_costs_stay_exact(shop):
    k = shop()
    for owner in ("ann", "bob", "cy"):
        k.green(owner, 10, 10, 20)
    share = 10**20
    assert k.s.quote(k.load(cost=4 * share + 3)) == {"ann": share + 1, "bob": share + 1, "cy": share}


def test_runny_margin_is_billed_and_counts_towards_half_full(shop):
    k = shop()
    k.glazed("ash", "ann", 18, 8, 20)
    k.glazed("clear", "bob", 20, 10, 20)
    assert k.s.quote(k.load("glaze", 1000)) == {"ann": 500, "bob": 500}


def test_surcharge_rounds_half_up_per_piece(shop):
    k = shop()
    pieces = [k.green(owner, 10, 10, 20) for owner in ("ann", "ann", "bob", "cy")]
    for piece in pieces[:3]:
        k.s.rush(piece)
    assert k.s.quote(k.load(cost=38)) == {"ann": 26, "bob": 11, "cy": 9}


def test_surcharge_is_waived_at_two_bumps_but_not_one(shop):
    k = shop(shelves=1)
    _, b, c = [k.green(owner, 20, 20, 20) for owner in ("ann", "bob", "cy")]
    k.fire()
    k.s.rush(b)
    k.s.rush(c)
    k.fire(cost=100)
    assert k.s.balance("bob") == -125
    assert k.status(c) == ("green", 2, True)
    assert k.s.quote(k.load(cost=100)) == {"cy": 100}


def test_zero_fees_are_quoted_but_not_recorded(shop):
    k = shop()
    k.green("ann", 20, 19, 30)
    tiny = k.green("bob", 1, 1, 1)
    firing = k.load(cost=100)
    assert k.s.quote(firing) == {"ann": 100, "bob": 0}
    k.s.start(firing)
    k.finish(firing, [tiny])
    assert k.s.statement("bob") == []


def test_default_credit_boundary_and_deposits(shop):
    k = shop()
    k.green("ann", 20, 10, 20)
    k.green("bob", 20, 10, 20)
    k.fire(cost=2001)
    assert (k.s.balance("ann"), k.s.balance("bob")) == (-1001, -1000)
    a, b = k.green("ann"), k.green("bob")
    firing = k.plan()
    assert k.s.queue(firing) == [b]
    k.s.deposit("ann", 1)
    assert k.s.queue(firing) == [a, b]


def test_debtors_pieces_gain_no_bumps_and_cannot_be_rushed(shop):
    k = shop(credit=50)
    k.green("ann", 20, 20, 20)
    k.fire(cost=100)
    piece = k.green("ann")
    k.green("bob")
    k.fire()
    assert k.status(piece) == ("green", 0, False)
    k.s.deposit("ann", 99)
    k.refused("rush", piece)
    k.s.deposit("ann", 1)
    k.s.rush(piece)


def test_cracks_refund_half_of_each_share_in_one_entry(shop):
    k = shop()
    k.s.deposit("ann", 500)
    a, b, _, _ = [k.green(owner, 10, 10, 20) for owner in ("ann", "ann", "bob", "cy")]
    k.s.rush(a)
    k.finish(k.start(cost=404), [a, b])
    assert k.s.statement("ann") == [(0, "deposit", 500), (5, "fee", -227), (8, "refund", 100)]
    assert k.s.statement("bob") == [(5, "fee", -101)]
    assert (k.s.balance("ann"), k.s.usable_shelves) == (373, 4)


def test_ruined_shelf_refunds_only_its_innocent_cracked_pieces_in_full(shop):
    k = shop()
    victim = k.glazed("clear", "bob", 10, 10, 10)
    runny = k.glazed("ash", "ann", 8, 8, 10)
    intact = k.glazed("clear", "cy", 20, 10, 10)
    above = k.glazed("clear", "dee", 20, 20, 10)
    k.s.rush(victim)
    firing = k.start("glaze", 800)
    assert k.shelves(firing) == [[victim, runny, intact], [above]]
    k.finish(firing, [victim, above, runny])
    assert [k.s.balance(name) for name in ("ann", "bob", "cy", "dee")] == [-100, 0, -200, -200]
    assert k.s.usable_shelves == 3


def test_intact_runny_piece_ruins_nothing(shop):
    k = shop()
    k.glazed("ash", "ann", 18, 8, 20)
    other = k.glazed("clear", "bob", 20, 10, 20)
    k.finish(k.start("glaze", 200), [other])
    assert (k.s.balance("bob"), k.s.usable_shelves) == (-50, 4)


def test_abort_refunds_surcharges_and_restores_credit(shop):
    k = shop(credit=0)
    a, b = k.green("ann", 20, 10, 20), k.green("ann", 20, 10, 20)
    k.s.rush(b)
    firing = k.start(cost=200)
    k.s.advance(1)
    k.s.abort(firing)
    assert k.s.statement("ann") == [(5, "fee", -225), (6, "refund", 225)]
    assert k.s.queue(k.plan()) == [b, a]
