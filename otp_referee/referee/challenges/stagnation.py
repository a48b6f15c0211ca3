"""R16.3: talk that goes on while the tale does not move."""

from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.referee.challenges.challenge import Challenge, Moment

RESPITE = 3


def judge(moment: Moment) -> Challenge | None:
    if not (last := next(moment.tale.before(moment.told.index), None)):
        return None
    logits = (moment.tale.reading(told.index).logits["stagnation"] for told in (last, moment.told))
    confidence = head.weigh("stagnation", clues(*logits))
    return Challenge(Ground.STAGNATION, confidence, None, moment.reason("stagnation"))


def clues(before: float, now: float) -> dict[str, float]:
    """It takes more than one sentence to stagnate."""
    return {"head": now, "head before": before}
