# This file is model-written.
"""A stocked studio, with shortcuts that use only the public API."""

from collections.abc import Sequence

import pytest


class Shop:
    """By default the kiln is 20 x 20 x 40 cm (16,000 cm3), with 4 shelves of 400 cm2."""

    def __init__(self, width: int = 20, depth: int = 20, height: int = 40, shelves: int = 4, **more: int) -> None:
        from kilnshare import Studio

        self.s = Studio(width, depth, height, shelves, **more)
        for name in ("ann", "bob", "cy", "dee"):
            self.s.add_member(name)
        self.s.add_clay("stone", "10")
        self.s.add_clay("earth", "04")
        self.s.add_glaze("clear", "06", "10")
        self.s.add_glaze("white", "06", "10")
        self.s.add_glaze("mid", "4", "6")
        self.s.add_glaze("ash", "06", "10", ["runny"])
        self.s.add_glaze("chrome", "06", "10", ["fuming"])
        self.s.add_glaze("tin", "06", "10", ["sensitive"])

    def green(self, owner: str = "ann", width: int = 5, depth: int = 5, height: int = 4, clay: str = "stone") -> int:
        return self.s.submit(owner, clay, width, depth, height)

    def plan(self, kind: str = "bisque", cost: int = 0, cone: str = "04") -> int:
        """Let everything dry, then schedule a firing for today."""
        self.s.advance(5)
        return self.s.schedule(kind, cone, self.s.today, cost)

    def load(self, kind: str = "bisque", cost: int = 0, cone: str = "04") -> int:
        firing = self.plan(kind, cost, cone)
        self.s.load(firing)
        return firing

    def start(self, kind: str = "bisque", cost: int = 0, cone: str = "04") -> int:
        firing = self.load(kind, cost, cone)
        self.s.start(firing)
        return firing

    def finish(self, firing: int, cracked: Sequence[int] = ()) -> None:
        self.s.advance(3)
        self.s.finish(firing, cracked)

    def fire(self, kind: str = "bisque", cost: int = 0, cone: str = "04") -> None:
        self.finish(self.start(kind, cost, cone))

    def bisqued(self, owner: str = "ann", width: int = 5, depth: int = 5, height: int = 4, clay: str = "stone") -> int:
        """Bisque a piece for free, then service the kiln."""
        piece = self.green(owner, width, depth, height, clay)
        self.fire()
        self.s.service()
        return piece

    def glazed(self, glaze: str = "clear", owner: str = "ann", width: int = 5, depth: int = 5, height: int = 4) -> int:
        piece = self.bisqued(owner, width, depth, height)
        self.s.glaze(piece, [glaze])
        return piece

    def shelves(self, firing: int) -> list[list[int]]:
        return self.s.firing(firing).shelves

    def status(self, piece: int) -> tuple[str, int, bool]:
        view = self.s.piece(piece)
        return view.state, view.bumps, view.rush

    def raises(self, error: str, method: str, *args: object) -> None:
        import kilnshare

        call = getattr(self.s, method)
        with pytest.raises(getattr(kilnshare, error)):
            call(*args)

    def invalid(self, method: str, *args: object) -> None:
        self.raises("InvalidInput", method, *args)

    def unknown(self, method: str, *args: object) -> None:
        self.raises("NotFound", method, *args)

    def refused(self, method: str, *args: object) -> None:
        self.raises("Refused", method, *args)

    def restore(self) -> None:
        """Carry on with a saved and restored copy."""
        from kilnshare import Studio

        self.s = Studio.from_json(self.s.to_json())


@pytest.fixture
def shop() -> type[Shop]:
    return Shop
