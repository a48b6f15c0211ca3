"""R16.5: elements reeled off with no part in the action, in one sentence or over several."""

from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge, Moment

RESPITE = 2


def judge(moment: Moment) -> Challenge:
    confidence = moment.reading.chance("listing")
    return Challenge(Ground.LISTING, confidence, None, moment.reason("listing"))
