"""R16.2: a statement against an established one, with no event between that explains it."""

from otp_referee.base.languages import common_words
from otp_referee.base.messages import quote
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.referee.challenges.challenge import Challenge, Moment

RESPITE = 1
# Below this the reason says "perhaps": a sure reason that is wrong costs most.
_SURE_OF_THE_PLACE = 0.85


def judge(moment: Moment) -> Challenge | None:
    reading, lang = moment.reading, moment.lang
    if reading.against is None:
        return None
    word = moment.told.text[slice(*reading.word)] if reading.word else ""
    key = "against" if reading.pointing >= _SURE_OF_THE_PLACE else "perhaps_against"
    reason = moment.reason(key, **cited(moment, reading.against))
    # A little word only marks where the reader made up its mind.
    if word and fold(word) not in common_words(lang):
        reason = moment.reason("at_word", reason=reason, word=quote(word, lang))
    return Challenge(Ground.CONTRADICTION, reading.chance("contradiction"), reading.against, reason)


def cited(moment: Moment, index: int) -> dict[str, object]:
    return {"number": index + 1, "words": quote(moment.tale[index].text, moment.lang)}
