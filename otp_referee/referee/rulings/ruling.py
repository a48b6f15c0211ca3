"""Yes, no, or too close to call (R21)."""

from enum import StrEnum

_MARGIN = 0.15


class Ruling(StrEnum):
    YES = "yes"
    NO = "no"
    VOTE = "vote"

    @classmethod
    def of(cls, probability: float) -> "Ruling":
        if abs(probability - 0.5) < _MARGIN:
            return cls.VOTE
        return cls.YES if probability > 0.5 else cls.NO
