"""What the referee thinks of a sentence, and how much of it is worth saying (R19)."""

from dataclasses import replace
from importlib import import_module
from itertools import islice

from otp_referee.base.messages import say
from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge, Moment
from otp_referee.referee.challenges.contradiction import cited
from otp_referee.referee.options import Strictness
from otp_referee.referee.rulings.ruling import Ruling

# The confidence from which a challenge is said aloud.
ALOUD = {Strictness.GENTLE: 0.85, Strictness.NORMAL: 0.65, Strictness.STRICT: 0.5}
_GROUNDS = {ground: import_module(f"{__package__}.{ground}") for ground in Ground}


def opinion(moment: Moment, ground: Ground) -> Challenge:
    """However faint. The reason of one that it does not hold says so."""
    found: Challenge | None = None
    if ground not in moment.options.without:
        found = _GROUNDS[ground].judge(moment)
    if not found:
        return no_ground(ground, moment.lang)
    confidence, reason = round(found.confidence, 3), found.reason
    if Ruling.of(confidence) is Ruling.NO:
        reason = no_ground(ground, moment.lang).reason
        if found.against is not None:
            reason = moment.reason("guess", reason=reason, **cited(moment, found.against))
    return replace(found, confidence=confidence, reason=reason)


def no_ground(ground: Ground, lang: str) -> Challenge:
    reason = say(lang, "rulings.challenge.none", ground=say(lang, f"language.ground.{ground}"))
    return Challenge(ground, 0.0, None, reason)


def aloud(moment: Moment) -> tuple[Challenge, ...]:
    """A silence, and the likeliest fault if it is new."""
    strictness = moment.options.strictness
    opinions = [opinion(moment, ground) for ground in Ground]
    sure = [each for each in opinions if each.confidence >= ALOUD[strictness]]
    said = [each for each in sure if each.kind is Ground.SILENCE]
    if spoken := [each for each in sure if each.kind is not Ground.SILENCE]:
        fault = max(spoken, key=lambda each: each.confidence)
        moment.told.faults = frozenset([fault.kind])
        said += [] if _goes_on(moment, fault) else [fault]
    if strictness is Strictness.GENTLE:
        return tuple(_kindly(each, moment) for each in said)
    return tuple(said)


def _goes_on(moment: Moment, fault: Challenge) -> bool:
    """It is the same fault until a few sentences have been free of it."""
    tale = moment.tale
    latest = list(islice(tale.before(moment.told.index), _GROUNDS[fault.kind].RESPITE))
    return any(
        fault.kind in told.faults
        and fault.against in (None, told.index, tale.reading(told.index).against)
        for told in latest
    )


def _kindly(challenge: Challenge, moment: Moment) -> Challenge:
    hint = say(moment.lang, f"rulings.hint.{challenge.kind}")
    return replace(challenge, reason=moment.reason("reminder", reason=challenge.reason, hint=hint))
