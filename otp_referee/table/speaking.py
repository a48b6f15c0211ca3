"""From a line that a player types or says to its sentences."""

from itertools import pairwise

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import LONGEST_SENTENCE, fold, printable
from otp_referee.referee.talk.set_phrases import set_phrase
from otp_referee.transcript.boundaries import sentence_ends


def tidy(text: str, lang: str) -> str:
    """The text on one clean line. It must have a word, and a length that the referee reads."""
    if len(text) > LONGEST_SENTENCE:
        raise RefereeError(say(lang, "errors.too_long", length=len(text), limit=LONGEST_SENTENCE))
    if not fold(text):
        raise RefereeError(say(lang, "errors.empty_sentence"))
    return " ".join(printable(text).split())


def take_apart(text: str, lang: str) -> list[str]:
    """Each sentence may pay for a card (R8)."""
    text = tidy(text, lang)
    parts = (
        text[start:end].strip() for start, end in pairwise([0, *sentence_ends(text), len(text)])
    )
    sentences = list(filter(None, parts))
    return sentences if all(map(fold, sentences)) and not set_phrase(text, lang) else [text]
