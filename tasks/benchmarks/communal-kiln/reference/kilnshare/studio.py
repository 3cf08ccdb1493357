"""The public operations. Each makes all its checks before its first change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from . import cones, fees, loading, storage
from .checks import distinct, find, integers, names, require
from .errors import InvalidInput
from .model import Books, Entry, Firing, FiringView, Glaze, Kiln, Piece, PieceView

TRAITS = {"runny", "fuming", "sensitive"}
CLASH = {"fuming", "sensitive"}
MAX_GLAZES = 3
MAX_RUSHED = 2
WORN_OUT = 8
FATAL_ABORTS = 2


class Studio:
    """One kiln, with its members, pieces and firings."""

    def __init__(self, width: int, depth: int, height: int, shelves: int, credit: int = 1000) -> None:
        integers(width, depth, height, shelves, least=1)
        integers(credit, least=0)
        self._books = Books(Kiln(width, depth, height, shelves, usable_shelves=shelves), credit)

    @property
    def today(self) -> int:
        return self._books.today

    @property
    def wear(self) -> int:
        return self._books.kiln.wear

    @property
    def usable_shelves(self) -> int:
        return self._books.kiln.usable_shelves

    def add_member(self, name: str) -> None:
        names(name)
        require(name not in self._books.members, "that member exists")
        self._books.members[name] = []

    def add_clay(self, name: str, max_cone: str) -> None:
        names(name)
        hottest = cones.rank(max_cone)
        require(name not in self._books.clays, "that clay exists")
        self._books.clays[name] = hottest

    def add_glaze(self, name: str, low: str, high: str, traits: Sequence[str] = ()) -> None:
        names(name)
        distinct(traits, names)
        glaze = Glaze(cones.rank(low), cones.rank(high), sorted(traits))
        if glaze.low > glaze.high:
            raise InvalidInput("low is hotter than high")
        if not TRAITS.issuperset(traits) or CLASH.issubset(traits):
            raise InvalidInput(f"impossible traits: {traits!r}")
        require(name not in self._books.glazes, "that glaze exists")
        self._books.glazes[name] = glaze

    def deposit(self, member: str, cents: int) -> None:
        integers(cents, least=1)
        self._account(member)
        self._books.post(member, "deposit", cents)

    def balance(self, member: str) -> int:
        self._account(member)
        return self._books.balance(member)

    def statement(self, member: str) -> list[tuple[int, str, int]]:
        return [(entry.day, entry.kind, entry.cents) for entry in self._account(member)]

    def submit(self, member: str, clay: str, width: int, depth: int, height: int) -> int:
        books = self._books
        names(clay)
        integers(width, depth, height, least=1)
        self._account(member)
        hottest = find(books.clays, clay, "clay")
        dry_day = books.today + (height + 9) // 10
        piece = Piece(len(books.pieces) + 1, member, width, depth, height, dry_day, books.tickets, hottest)
        require(loading.fits_alone(books.kiln, piece, "bisque"), "the piece is too big for the kiln")
        self._enqueue(piece)
        return piece.id

    def glaze(self, piece: int, glazes: Sequence[str]) -> None:
        books = self._books
        distinct(glazes, names)
        if not 1 <= len(glazes) <= MAX_GLAZES:
            raise InvalidInput("a piece takes one to three glazes")
        bare = self._piece(piece)
        coats = [find(books.glazes, name, "glaze") for name in glazes]
        require(bare.state == "bisqued", f"the piece is {bare.state}")
        traits = {trait for coat in coats for trait in coat.traits}
        if len(coats) == MAX_GLAZES:
            traits.add("runny")
        glazed = replace(
            bare,
            state="glazed",
            ticket=books.tickets,
            traits=sorted(traits),
            coolest=max(coat.low for coat in coats),
            hottest=min(bare.hottest, *(coat.high for coat in coats)),
        )
        require(not CLASH <= traits, "the piece would be both fuming and sensitive")
        require(glazed.coolest <= glazed.hottest, "no cone would suit the piece")
        require(loading.fits_alone(books.kiln, glazed, "glaze"), "the piece would be too big for the kiln")
        self._enqueue(glazed)

    def rush(self, piece: int) -> None:
        found = self._piece(piece, "green", "glazed")
        rushed = sum(other.rush for other in self._books.pieces.values() if other.owner == found.owner)
        require(not found.rush, "the piece is already rushed")
        require(self._books.balance(found.owner) >= 0, "the owner is in debt")
        require(rushed < MAX_RUSHED, "the owner has too many rushed pieces")
        found.rush = True

    def withdraw(self, piece: int) -> None:
        found = self._piece(piece, "green", "bisqued", "glazed", "loaded")
        firing = self._books.occupant() if found.state == "loaded" else None
        if firing:
            loading.unload(self._books, firing, "planned")
        found.stop_waiting("withdrawn")
        if firing:
            loading.load(self._books, firing)

    def piece(self, piece: int) -> PieceView:
        found = self._piece(piece)
        return PieceView(found.state, found.bumps, found.rush)

    def schedule(self, kind: str, cone: str, day: int, cost: int) -> int:
        integers(day, cost, least=0)
        new = Firing(kind, cones.rank(cone), day, cost)
        if kind not in ("bisque", "glaze"):
            raise InvalidInput(f"not a kind of firing: {kind!r}")
        if kind == "bisque" and new.cone not in cones.BISQUE:
            raise InvalidInput(f"not a bisque cone: {cone!r}")
        require(day >= self.today, "that day is past")
        firings = self._books.firings
        booked = [other for other in firings.values() if other.state not in ("cancelled", "aborted")]
        require(all(other.end <= new.day or new.end <= other.day for other in booked), "the kiln is booked")
        number = len(firings) + 1
        firings[number] = new
        return number

    def firing(self, firing: int) -> FiringView:
        found = self._firing(firing)
        return FiringView(found.state, [list(shelf) for shelf in found.shelves], list(found.heights))

    def queue(self, firing: int) -> list[int]:
        return [piece.id for piece in loading.queue(self._books, self._firing(firing, "planned"))]

    def load(self, firing: int) -> None:
        found = self._firing(firing, "planned")
        require(self._books.occupant() is None, "the kiln is in use")
        require(not found.high or self.wear < WORN_OUT, "the kiln is too worn for a high firing")
        require(loading.load(self._books, found), "no piece can be placed")

    def quote(self, firing: int) -> dict[str, int]:
        return fees.totals(self._books, fees.charges(self._books, self._firing(firing, "loaded")))

    def start(self, firing: int) -> None:
        books, found = self._books, self._firing(firing, "loaded")
        require(found.day == books.today, "the firing is not today")
        found.state = "firing"
        found.charges = fees.charges(books, found)
        for member, cents in fees.totals(books, found.charges).items():
            books.post(member, "fee", -cents)
        for piece in books.contents(found):
            piece.state = "firing"
        for number in found.left_behind:
            if books.pieces[number].state != "withdrawn":
                books.pieces[number].bumps += 1
        books.kiln.wear += 3 if found.high else 1

    def finish(self, firing: int, cracked: Sequence[int] = ()) -> None:
        distinct(cracked, integers)
        books, found = self._books, self._firing(firing)
        for number in cracked:
            self._piece(number)
        require(found.state == "firing", f"the firing is {found.state}")
        require(books.today >= found.end, "the kiln is still hot")
        require(all(number in found.charges for number in cracked), "a cracked piece is not in this load")
        ruined, refunds = fees.damage(books, found, set(cracked))
        books.kiln.usable_shelves -= ruined
        for member, cents in refunds.items():
            books.post(member, "refund", cents)
        outcome = "bisqued" if found.kind == "bisque" else "done"
        for piece in books.contents(found):
            piece.stop_waiting("cracked" if piece.id in cracked else outcome)
        found.state = "done"

    def abort(self, firing: int) -> None:
        books, found = self._books, self._firing(firing, "firing")
        found.state = "aborted"
        for member, cents in fees.totals(books, found.charges).items():
            books.post(member, "refund", cents)
        for piece in books.contents(found):
            piece.aborts += 1
            if piece.aborts >= FATAL_ABORTS:
                piece.stop_waiting("cracked")
            else:
                piece.state = found.waiting_state

    def cancel(self, firing: int) -> None:
        loading.unload(self._books, self._firing(firing, "planned", "loaded"), "cancelled")

    def advance(self, days: int) -> None:
        integers(days, least=1)
        self._books.today += days
        for firing in self._books.firings.values():
            if firing.state in ("planned", "loaded") and firing.day < self.today:
                loading.unload(self._books, firing, "cancelled")

    def service(self) -> None:
        require(self._books.occupant() is None, "the kiln is in use")
        kiln = self._books.kiln
        kiln.wear, kiln.usable_shelves = 0, kiln.shelves

    def to_json(self) -> str:
        return storage.dump(self._books)

    @classmethod
    def from_json(cls, text: str) -> Self:
        studio = cls.__new__(cls)
        studio._books = storage.restore(text)
        return studio

    def _enqueue(self, piece: Piece) -> None:
        """Store a piece that holds the next ticket."""
        self._books.pieces[piece.id] = piece
        self._books.tickets += 1

    def _account(self, member: str) -> list[Entry]:
        names(member)
        return find(self._books.members, member, "member")

    def _piece(self, number: int, *states: str) -> Piece:
        """Find a piece, which must be in one of the states if any are given."""
        integers(number)
        piece = find(self._books.pieces, number, "piece")
        require(not states or piece.state in states, f"the piece is {piece.state}")
        return piece

    def _firing(self, number: int, *states: str) -> Firing:
        """Find a firing, which must be in one of the states if any are given."""
        integers(number)
        firing = find(self._books.firings, number, "firing")
        require(not states or firing.state in states, f"the firing is {firing.state}")
        return firing
