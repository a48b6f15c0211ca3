"""R16.1: a long pause, or a teller who is tangled up."""

import math

from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.story.memory import Told

_SLACK = 0.2  # seconds: neither sound nor time stamps place the end of a word better
_TANGLED_FROM = 2  # hesitations


def pause(seconds: float, limit: float, lang: str) -> Challenge:
    """A clock is seldom wrong: at the limit the confidence is already high."""
    is_silence = seconds >= limit - _SLACK
    confidence = 1 - 0.1 * math.exp(limit - seconds) if is_silence else 0.3 * seconds / limit
    reason = say(lang, "rulings.challenge.pause", seconds=round(seconds))
    return Challenge(Ground.SILENCE, max(0.0, confidence), None, reason)


def tangle(told: Told, lang: str) -> Challenge:
    """Hesitating is no fault (R19) while the sentence still tells something."""
    hesitations = len(told.cue("hesitation"))
    fillers = {w for cue in told.cue("hesitation") + told.cue("padding") for w in fold(cue).split()}
    telling = [word for word in fold(told.text).split() if word not in fillers and len(word) > 3]
    excess = hesitations - len(set(telling))
    is_tangled = hesitations >= _TANGLED_FROM and excess > 0 and not told.speech
    confidence = min(0.9, 0.65 + 0.05 * excess) if is_tangled else 0.0
    reason = say(lang, "rulings.challenge.tangled", words=quote(told.text, lang))
    return Challenge(Ground.SILENCE, confidence, None, reason)
