"""A narration replayed sentence by sentence, with what is known of each sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import nan

from models.corpora import Narration, Row
from otp_referee.story.memory import Memory


@dataclass(frozen=True)
class Moment:
    """A sentence of a narration."""

    narration: Narration
    place: int

    @property
    def fault(self) -> Row | None:
        faults = self.narration.faults
        return next((f for f in faults if f.get("from", f["at"]) <= self.place <= f["at"]), None)

    def mends(self, earlier: int) -> bool:
        """Whether this is a sound twin's sentence, set against what the faulty one goes against."""
        return (self.place, earlier) == (self.narration.studied[-1], self.narration.against)

    def label(self, output: str) -> float:
        fault = self.fault
        if fault is None or fault["kind"] != {"nonsense": "absurdity"}.get(output, output):
            return 0
        if output == "nonsense" and fault["topic"] == "modern":
            return 0
        # A gradual fault does not show in its first sentence.
        is_first = self.place == fault.get("from") != fault["at"]
        return nan if is_first else 1

    def label_against(self, earlier: int) -> float:
        fault = self.fault
        if fault:
            return 1 if fault["against"] == earlier else nan
        spoilt = (f for f in self.narration.faults if f["at"] < self.place)
        if any(earlier in (f["at"], f["against"]) for f in spoilt):
            return nan
        return 0


def replay(narration: Narration) -> Iterator[tuple[Moment, Memory]]:
    """Each studied sentence, with the memory as it stands just after it."""
    memory = Memory(narration.lang)
    for place, text in enumerate(narration.sentences[: narration.studied.stop]):
        memory.add(text, place)
        if place in narration.studied:
            yield Moment(narration, place), memory
