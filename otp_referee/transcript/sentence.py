"""What readers give, and what is made of it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are in seconds, and None where stamps are too coarse to measure a pause."""

    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None

    def to_dict(self) -> dict[str, str | float | None]:
        """A line of a JSON Lines transcript."""
        return {"speaker": self.speaker, "start": self.start, "end": self.end, "text": self.text}


class Edge(Enum):
    """What the end of a cue says about the end of the sentence."""

    OPEN = auto()  # Nothing: subtitles and wrapped lines stop anywhere.
    LINE = auto()  # It ends there, unless it plainly runs on.
    CLOSED = auto()
    DRAFT = auto()  # Someone is speaking, and the words are not settled yet.


class Cue(NamedTuple):
    """A stretch of talk as its format holds it: a word, a subtitle, a line, a message."""

    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    edge: Edge = Edge.OPEN


BREAK = Cue("", edge=Edge.CLOSED)
DRAFT = Cue("", edge=Edge.DRAFT)
