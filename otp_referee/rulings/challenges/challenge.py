"""What every ground yields, and how strict a table is."""

from dataclasses import dataclass
from enum import StrEnum


class Ground(StrEnum):
    SILENCE = "silence"
    CONTRADICTION = "contradiction"
    STAGNATION = "stagnation"
    ABSURDITY = "absurdity"
    LISTING = "listing"


class Strictness(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    STRICT = "strict"


@dataclass(frozen=True)
class Challenge:
    """`against` is the index of the earlier sentence that this one goes against, if any."""

    kind: Ground
    confidence: float
    against: int | None
    reason: str


class Genre(StrEnum):
    """Under `ANY`, cars and offices are not absurd."""

    TALE = "tale"
    ANY = "any"
