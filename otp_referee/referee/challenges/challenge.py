"""What every ground is given, and what it yields."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from otp_referee.base.messages import quote, say
from otp_referee.game.grounds import Ground
from otp_referee.referee.options import Options

if TYPE_CHECKING:
    from otp_referee.referee.reading import Reading
    from otp_referee.referee.tale import Tale, Told


@dataclass(frozen=True)
class Challenge:
    """`against` is the index of the earlier sentence that this one goes against, if any."""

    kind: Ground
    confidence: float
    against: int | None
    reason: str


@dataclass(frozen=True)
class Moment:
    """A sentence of the tale, up for judgement."""

    tale: "Tale"
    told: "Told"
    lang: str
    options: Options

    @property
    def reading(self) -> "Reading":
        return self.tale.reading(self.told.index)

    def reason(self, key: str, **fields: object) -> str:
        """`words` are the sentence's own, unless others are given."""
        fields.setdefault("words", quote(self.told.text, self.lang))
        return say(self.lang, f"rulings.challenge.{key}", **fields)
