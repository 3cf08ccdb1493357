"""The records that make up a studio, and their public snapshots."""

from dataclasses import dataclass, field

from . import cones

OVERDUE_BUMPS = 2
RUNNY_MARGIN = 2


@dataclass(frozen=True)
class PieceView:
    state: str
    bumps: int
    rush: bool


@dataclass(frozen=True)
class FiringView:
    state: str
    shelves: list[list[int]]
    heights: list[int]


@dataclass
class Kiln:
    width: int
    depth: int
    height: int
    shelves: int
    usable_shelves: int
    wear: int = 0


@dataclass
class Glaze:
    low: int
    high: int
    traits: list[str]


@dataclass
class Entry:
    day: int
    kind: str
    cents: int


@dataclass
class Piece:
    id: int
    owner: str
    width: int
    depth: int
    height: int
    dry_day: int
    ticket: int
    hottest: int
    coolest: int = 0
    traits: list[str] = field(default_factory=list)
    state: str = "green"
    bumps: int = 0
    rush: bool = False
    aborts: int = 0

    @property
    def sides(self) -> tuple[int, int]:
        margin = RUNNY_MARGIN if "runny" in self.traits else 0
        return self.width + margin, self.depth + margin

    @property
    def footprint(self) -> int:
        width, depth = self.sides
        return width * depth

    @property
    def volume(self) -> int:
        return self.footprint * self.height

    @property
    def overdue(self) -> bool:
        return self.bumps >= OVERDUE_BUMPS

    def stop_waiting(self, state: str) -> None:
        self.state, self.bumps, self.rush = state, 0, False


@dataclass
class Charge:
    share: int
    surcharge: int

    @property
    def total(self) -> int:
        return self.share + self.surcharge


@dataclass
class Firing:
    kind: str
    cone: int
    day: int
    cost: int
    state: str = "planned"
    shelves: list[list[int]] = field(default_factory=list)
    heights: list[int] = field(default_factory=list)
    left_behind: list[int] = field(default_factory=list)
    charges: dict[int, Charge] = field(default_factory=dict)

    @property
    def high(self) -> bool:
        return self.cone >= cones.FIRST_HIGH

    @property
    def end(self) -> int:
        """The first day after the booking."""
        return self.day + (3 if self.high else 2)

    @property
    def waiting_state(self) -> str:
        return "green" if self.kind == "bisque" else "glazed"


@dataclass
class Books:
    """Everything that a studio knows."""

    kiln: Kiln
    credit: int
    today: int = 0
    tickets: int = 0
    members: dict[str, list[Entry]] = field(default_factory=dict)
    clays: dict[str, int] = field(default_factory=dict)
    glazes: dict[str, Glaze] = field(default_factory=dict)
    pieces: dict[int, Piece] = field(default_factory=dict)
    firings: dict[int, Firing] = field(default_factory=dict)

    def balance(self, member: str) -> int:
        return sum(entry.cents for entry in self.members[member])

    def post(self, member: str, kind: str, cents: int) -> None:
        if cents:
            self.members[member].append(Entry(self.today, kind, cents))

    def contents(self, firing: Firing) -> list[Piece]:
        return [self.pieces[number] for shelf in firing.shelves for number in shelf]

    def occupant(self) -> Firing | None:
        return next((f for f in self.firings.values() if f.state in ("loaded", "firing")), None)
