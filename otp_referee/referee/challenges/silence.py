"""R16.1: a long pause, or a teller who is tangled up."""

import math
import re

from otp_referee.base.messages import area
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge, Moment

RESPITE = 0
_TANGLED_FROM = 2  # hesitations
_DIALOGUE = re.compile(r'["“”«»]|^\s*[—–-]\s')


def judge(moment: Moment) -> Challenge:
    return max(_tangle(moment), _pause(moment), key=lambda opinion: opinion.confidence)


def _pause(moment: Moment) -> Challenge:
    """A clock is seldom wrong: at the limit the confidence is already high."""
    seconds, limit = max(0, moment.told.pause or 0), moment.options.patience
    is_silence = moment.options.is_silence(seconds)
    confidence = 1 - 0.1 * math.exp(limit - seconds) if is_silence else 0.3 * seconds / limit
    reason = moment.reason("pause", seconds=round(seconds))
    return Challenge(Ground.SILENCE, confidence, None, reason)


def _tangle(moment: Moment) -> Challenge:
    """Hesitating is no fault (R19) while the sentence still tells something."""
    said, lists = fold(moment.told.text).split(), area(moment.lang, "rulings")["tangle"]
    hesitation, padding = (fold(lists[name]).split() for name in ("hesitation", "padding"))
    hesitations = sum(word in hesitation for word in said)
    excess = hesitations - len({word for word in said if len(word) > 3} - {*hesitation, *padding})
    is_tangled = hesitations >= _TANGLED_FROM and excess > 0
    is_tangled &= not _DIALOGUE.search(moment.told.text)
    confidence = min(0.9, 0.65 + 0.05 * excess) if is_tangled else 0.0
    return Challenge(Ground.SILENCE, confidence, None, moment.reason("tangled"))
