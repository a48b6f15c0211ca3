"""R16.4: nonsense, or what has no place in a fairy tale. Talking animals are normal."""

from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge, Moment
from otp_referee.referee.options import Genre

RESPITE = 2


def judge(moment: Moment) -> Challenge:
    # Nonsense is what stays absurd where cars and offices are at home.
    output = "absurdity" if moment.options.genre is Genre.TALE else "nonsense"
    return Challenge(Ground.ABSURDITY, moment.reading.chance(output), None, moment.reason(output))
