"""From a line that a player types or says to the sentences of the tale, and a call."""

from itertools import pairwise

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import LONGEST_SENTENCE, fold, printable
from otp_referee.table.calls import Call, hear_call
from otp_referee.transcript.boundaries import sentence_ends


def tidy(text: str, lang: str) -> str:
    """The text on one clean line. It must have a word, and a length that the referee reads."""
    if len(text) > LONGEST_SENTENCE:
        raise RefereeError(say(lang, "errors.too_long", length=len(text), limit=LONGEST_SENTENCE))
    if not fold(text):
        raise RefereeError(say(lang, "errors.empty_sentence"))
    return " ".join(printable(text).split())


def take_apart(text: str, lang: str) -> tuple[list[str], Call | None]:
    """Each sentence may pay for a card (R8). A line may be a call, or end with a pass."""
    text = tidy(text, lang)
    if call := hear_call(text, lang):
        return [], call
    parts = (
        text[start:end].strip() for start, end in pairwise([0, *sentence_ends(text), len(text)])
    )
    sentences = list(filter(None, parts))
    if not all(map(fold, sentences)):
        return [text], None
    if hear_call(sentences[-1], lang) is Call.PASS:
        return sentences[:-1], Call.PASS
    return sentences, None
