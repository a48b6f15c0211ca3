"""From what a user gave to sentences in a known language, or the reason why not."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, check_language, detect_language, tell
from otp_referee.base.text import LONGEST_SENTENCE, fold
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.research.io.columns import Telling
from otp_referee.transcript import Sentence, split_sentences

LONGEST_STORY = 1_000_000  # characters
_SAMPLE = 20_000
# The share of a story's distinct words that a language must know. Naming the language leaves
# more room for a child's spelling.
_KNOWN_SHARE, _KNOWN_SHARE_IF_NAMED = 0.6, 0.45
_FEW_WORDS = 5  # below that, a language that was named is taken on trust
# What spreadsheets, pandas and R write in a cell that has no value.
_GAPS = ("n/a", "#n/a", "na", "<na>", "nan", "null", "none")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Unscorable(RefereeError):
    """A story that gets null, and this reason."""


def admit(telling: Telling, lang: str | None) -> tuple[list[Sentence], str]:
    sentences = _pieces(telling)
    text = " ".join(sentence.text for sentence in sentences)
    if len(text) > LONGEST_STORY:
        raise Unscorable(tell("research.too_long", length=len(text), limit=LONGEST_STORY))
    if not any(map(str.isalpha, text)) or text.strip().lower() in _GAPS:
        raise Unscorable(tell("research.empty"))
    lang = _language(text[:_SAMPLE], lang)
    if isinstance(telling, str):
        sentences = list(map(Sentence, split_sentences(text, lang)))
    if (longest := max((len(s.text) for s in sentences), default=0)) > LONGEST_SENTENCE:
        raise Unscorable(tell("errors.too_long", length=longest, limit=LONGEST_SENTENCE))
    return sentences, lang


def _pieces(telling: object) -> list[Sentence]:
    pieces: list[Any] = [telling]
    if isinstance(telling, Iterable) and not isinstance(telling, str | dict):
        pieces = list(telling)
    if not all(isinstance(each, str | Sentence) for each in pieces):
        raise Unscorable(tell("research.error.not_a_story"))
    sentences = (each if isinstance(each, Sentence) else Sentence(each) for each in pieces)
    return [replace(each, text=_HALF_CHARACTER.sub("", each.text)) for each in sentences]


def _language(text: str, named: str | None) -> str:
    try:
        lang = check_language(named) if named else detect_language(text)
    except RefereeError as error:
        raise Unscorable(str(error)) from None
    # Names are in no dictionary.
    plain = " ".join(word for word in text.split() if not word.istitle()) or text
    words = {word.encode() for word in fold(plain).split() if word[2:] and word.isalpha()}
    if lang and len(words) < _FEW_WORDS and (named or not words):
        return lang
    for each in [lang] if lang else LANGUAGES:
        share = _known_share(words, each)
        if share >= _KNOWN_SHARE or (named and _is_misspelt(words, share)):
            return each
    key = "research.not_in" if named else "research.other_language"
    raise Unscorable(tell(key, lang=lang, known=", ".join(LANGUAGES)))


def _known_share(words: set[bytes], lang: str) -> float:
    return len(words & dictionary(lang).folded) / max(1, len(words))


def _is_misspelt(words: set[bytes], share: float) -> bool:
    return share >= max(_KNOWN_SHARE_IF_NAMED, *(_known_share(words, each) for each in LANGUAGES))
