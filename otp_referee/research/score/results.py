"""What a scored story looks like. The field names are those of `score --json`."""

from dataclasses import asdict, dataclass, field
from typing import Any

from otp_referee.base.imports import needing
from otp_referee.research.io.records import PARTS


@dataclass(frozen=True)
class Fault:
    """A challenge that `watch` would raise on `text`. `evidence` is the sentence `against`."""

    kind: str
    index: int
    against: int | None
    confidence: float
    reason: str
    text: str
    evidence: str | None


@dataclass(frozen=True)
class SentenceScore:
    """Raw scores. What compares a sentence with those before it is None on the first."""

    index: int
    text: str
    words: int
    characters: tuple[str, ...]
    # Shares of its words that are new to the story, and that were said just before.
    novelty: float
    echo: float
    # The cosine with the sentence before.
    likeness: float | None
    # Probabilities: that it comes from another story, is out of order, or makes no sense.
    foreign: float | None
    misplaced: float | None
    garbled: float
    # That it does not follow from the story so far, brings an outcome, or tells no story.
    unfounded: float | None
    outcome: float
    no_story: float
    # The referee's confidence in each ground, even where it keeps quiet.
    contradiction: float
    stagnation: float
    absurdity: float
    listing: float


@dataclass(frozen=True)
class StoryScore:
    """`coherence` and its `parts` run from 0 to 1. When they are None, `reason` says why."""

    signature: str
    lang: str | None = None
    coherence: float | None = None
    parts: dict[str, float | None] = field(default_factory=lambda: dict.fromkeys(PARTS))
    challenges: tuple[Fault, ...] = ()
    sentences: tuple[SentenceScore, ...] = field(default=(), repr=False)
    reason: str | None = None
    # Its sentences hang together like those of "sound", "damaged" or "threadless" texts.
    band: str | None = None

    def to_dict(self, *, sentences: bool = False) -> dict[str, Any]:
        record = {
            "lang": self.lang,
            "coherence": self.coherence,
            **self.parts,
            "words": sum(sentence.words for sentence in self.sentences),
            "challenges": [asdict(fault) for fault in self.challenges],
            "reason": self.reason,
            "signature": self.signature,
            "band": self.band,
        }
        if sentences:
            record["sentences"] = [
                asdict(each) | {"characters": list(each.characters)} for each in self.sentences
            ]
        return record

    def to_frame(self) -> Any:
        """A pandas frame with one row for each sentence."""
        return needing("pandas", "research").DataFrame(self.to_dict(sentences=True)["sentences"])

    def _repr_html_(self) -> str:
        from otp_referee.research.report.page import notebook_cell

        return notebook_cell(self.to_dict(sentences=True))
