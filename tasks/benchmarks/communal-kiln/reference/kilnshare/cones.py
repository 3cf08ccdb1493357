"""The cone scale. Inside the library, a cone is its rank on this scale."""

from .errors import InvalidInput

SCALE = [f"0{n}" for n in range(10, 0, -1)] + [str(n) for n in range(1, 11)]
FIRST_HIGH = SCALE.index("6")
BISQUE = range(SCALE.index("08"), SCALE.index("04") + 1)


def rank(cone: str) -> int:
    if cone not in SCALE:
        raise InvalidInput(f"not a cone: {cone!r}")
    return SCALE.index(cone)
