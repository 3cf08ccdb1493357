"""Which pieces go into a firing, and where."""

from collections import Counter
from itertools import pairwise

from .model import Books, Firing, Kiln, Piece

CLEARANCE = {"bisque": 1, "glaze": 3}
POST_STEP = 5
FAIR_SHARE = 2

Shelf = list[Piece]


def shelf_height(shelf: Shelf, kind: str) -> int:
    needed = max(piece.height for piece in shelf) + CLEARANCE[kind]
    return -(-needed // POST_STEP) * POST_STEP


def fits_alone(kiln: Kiln, piece: Piece, kind: str) -> bool:
    short, long = sorted(piece.sides)
    return (
        short <= min(kiln.width, kiln.depth)
        and long <= max(kiln.width, kiln.depth)
        and shelf_height([piece], kind) <= kiln.height
    )


def queue(books: Books, firing: Firing) -> list[Piece]:
    candidates = [
        piece
        for piece in books.pieces.values()
        if piece.state == firing.waiting_state
        and piece.coolest <= firing.cone <= piece.hottest
        and (firing.kind == "glaze" or piece.dry_day <= firing.day)
        and books.balance(piece.owner) >= -books.credit
    ]
    return sorted(candidates, key=_priority)


def load(books: Books, firing: Firing) -> bool:
    """Load a planned firing. If nothing can be placed, change nothing and return False."""
    waiting = queue(books, firing)
    shelves: list[Shelf] = []
    placed: Counter[str] = Counter()
    deferred = []
    for piece in waiting:
        if placed[piece.owner] >= FAIR_SHARE and not piece.overdue:
            deferred.append(piece)
        elif _place(books.kiln, firing.kind, shelves, piece):
            placed[piece.owner] += 1
    for piece in deferred:
        _place(books.kiln, firing.kind, shelves, piece)
    if not shelves:
        return False
    firing.state = "loaded"
    firing.shelves = [[piece.id for piece in shelf] for shelf in shelves]
    firing.heights = [shelf_height(shelf, firing.kind) for shelf in shelves]
    for piece in books.contents(firing):
        piece.state = "loaded"
    firing.left_behind = [piece.id for piece in waiting if piece.state != "loaded"]
    return True


def unload(books: Books, firing: Firing, state: str) -> None:
    for piece in books.contents(firing):
        piece.state = firing.waiting_state
    firing.state = state
    firing.shelves, firing.heights, firing.left_behind = [], [], []


def _priority(piece: Piece) -> tuple[int, int, int]:
    if piece.overdue:
        return 0, -piece.bumps, piece.ticket
    return 1 if piece.rush else 2, 0, piece.ticket


def _area(shelf: Shelf) -> int:
    return sum(piece.footprint for piece in shelf)


def _has(shelf: Shelf, trait: str) -> bool:
    return any(trait in piece.traits for piece in shelf)


def _permitted(kiln: Kiln, kind: str, shelves: list[Shelf]) -> bool:
    return (
        len(shelves) <= kiln.usable_shelves
        and sum(shelf_height(shelf, kind) for shelf in shelves) <= kiln.height
        and all(_area(shelf) <= kiln.width * kiln.depth for shelf in shelves)
        and not any(
            _has(shelf, "sensitive") and _has(below + shelf, "fuming") for below, shelf in pairwise([[], *shelves])
        )
    )


def _place(kiln: Kiln, kind: str, shelves: list[Shelf], piece: Piece) -> bool:
    options = []
    for index, shelf in enumerate(shelves):
        fuller = [*shelf, piece]
        if _permitted(kiln, kind, [*shelves[:index], fuller, *shelves[index + 1 :]]):
            options.append((shelf_height(fuller, kind) - shelf_height(shelf, kind), -_area(shelf), index))
    if options:
        shelves[min(options)[2]].append(piece)
    elif _permitted(kiln, kind, [*shelves, [piece]]):
        shelves.append([piece])
    else:
        return False
    return True
