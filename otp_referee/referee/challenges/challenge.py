"""What every ground yields."""

from dataclasses import dataclass

from otp_referee.game.grounds import Ground


@dataclass(frozen=True)
class Challenge:
    """`against` is the index of the earlier sentence that this one goes against, if any."""

    kind: Ground
    confidence: float
    against: int | None
    reason: str
