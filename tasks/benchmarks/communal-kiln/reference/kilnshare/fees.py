"""Shares, surcharges and refunds, in whole cents."""

from collections import Counter

from .model import Books, Charge, Firing, Piece


def charges(books: Books, firing: Firing) -> dict[int, Charge]:
    """What each piece of a loaded firing costs."""
    pieces, kiln = books.contents(firing), books.kiln
    volume = sum(piece.volume for piece in pieces)
    amount = min(firing.cost, firing.cost * 2 * volume // (kiln.width * kiln.depth * kiln.height))
    shares = {piece.id: amount * piece.volume // volume for piece in pieces}
    ranked = sorted(pieces, key=lambda piece: (-(amount * piece.volume % volume), -piece.volume, piece.id))
    for piece in ranked[: amount - sum(shares.values())]:
        shares[piece.id] += 1
    return {piece.id: Charge(shares[piece.id], _surcharge(piece, shares[piece.id])) for piece in pieces}


def totals(books: Books, charged: dict[int, Charge]) -> dict[str, int]:
    """The charges summed by owner."""
    owed: Counter[str] = Counter()
    for number, charge in charged.items():
        owed[books.pieces[number].owner] += charge.total
    return dict(owed)


def damage(books: Books, firing: Firing, cracked: set[int]) -> tuple[int, dict[str, int]]:
    """The number of ruined shelves, and each owner's refund."""
    ruined_shelves = 0
    refunds: Counter[str] = Counter()
    for shelf in firing.shelves:
        broken = [books.pieces[number] for number in shelf if number in cracked]
        ruined = any("runny" in piece.traits for piece in broken)
        ruined_shelves += ruined
        for piece in broken:
            if "runny" not in piece.traits:
                charge = firing.charges[piece.id]
                refunds[piece.owner] += charge.total if ruined else charge.share // 2
    return ruined_shelves, dict(refunds)


def _surcharge(piece: Piece, share: int) -> int:
    return (share + 2) // 4 if piece.rush and not piece.overdue else 0
