"""R16.4: gibberish, or what has no place in a fairy tale. Talking animals are normal."""

from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.nlp import head
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.hearing import Hearing, style
from otp_referee.referee.options import Genre


def judge(hearing: Hearing, genre: Genre) -> Challenge:
    lang = hearing.memory.lang
    modern = _modern_words(hearing) if genre is Genre.TALE else []
    key, words = ("modern", modern[0]) if modern else ("nonsense", hearing.told.text)
    reason = say(lang, f"rulings.challenge.{key}", words=quote(words, lang))
    name = "absurdity" if genre is Genre.TALE else "nonsense"
    return Challenge(Ground.ABSURDITY, head.weigh(name, clues(hearing, name)), None, reason)


def clues(hearing: Hearing, name: str) -> dict[str, float]:
    """`name` is "absurdity", or "nonsense" where cars and offices are at home."""
    told = hearing.told
    said = [fold(word) for word in told.text.split() if word.islower()]
    real = dictionary(hearing.memory.lang).folded
    unreal = sum(piece.encode() not in real for word in said for piece in word.split() if piece[3:])
    return style(told) | {
        "head": hearing.logits[name],
        "modern word": name == "absurdity" and bool(_modern_words(hearing)),
        "share of non-words": unreal / max(4, len(said)),
    }


def _modern_words(hearing: Hearing) -> list[str]:
    """Only those that are new: once a table has let a robot in, it belongs."""
    counts = hearing.memory.cue_counts
    return [words for words in hearing.told.cue("modern") if counts[fold(words)] == 1]
