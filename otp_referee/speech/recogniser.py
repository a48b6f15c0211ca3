"""Sound into timed words. The deck's words are never favoured, lest they be heard unsaid."""

import warnings
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otp_referee.speech.parakeet import shared_parakeet
from otp_referee.speech.sound import RATE, Samples, recording
from otp_referee.speech.spelling import letters

EARLY = 0.3  # seconds: a first word may be timed so long before its sound
_SHORT = 2.5


class Word(NamedTuple):
    """With the punctuation that follows it, which its times leave out.

    `chance` is that of its least likely piece, and `mark_chance` that of its punctuation.
    """

    text: str
    start: float
    end: float
    chance: float
    mark_chance: float = 0.0


def recognise(samples: Samples, origin: float, lang: str | None) -> list[Word]:
    """`origin` is the time of the first sample."""
    # Parakeet cannot be told the language, and a word or two do not show it: they get a preamble.
    if lang and len(samples) < _SHORT * RATE:
        preamble = _preamble(lang)
        heard = _words(np.concatenate([preamble, samples]), origin - len(preamble) / RATE, lang)
        return [word for word in heard if word.start > origin - EARLY]
    return _words(samples, origin, lang)


def _words(samples: Samples, origin: float, lang: str | None) -> list[Word]:
    words: list[Word] = []
    spaced = True
    for text, start, end, chance in shared_parakeet().pieces(samples, _foreign(lang)):
        spaced |= text.startswith(" ")
        if not (text := text.strip()):
            continue
        if not any(map(str.isalnum, text)):
            if words:
                marked = words[-1].text + " " * spaced + text
                words[-1] = words[-1]._replace(text=marked, mark_chance=chance)
        elif spaced or not words:
            words.append(Word(text, origin + start, origin + end, chance))
        else:
            last = words[-1]
            words[-1] = Word(last.text + text, last.start, origin + end, min(last.chance, chance))
        spaced = False
    return words


@cache
def _preamble(lang: str) -> Samples:
    path = Path(__file__).with_name("words") / f"{lang}.flac"
    return np.concatenate([*recording(path.open("rb"), str(path), warnings.warn)])


@cache
def _foreign(lang: str | None) -> NDArray[np.bool_]:
    """Which pieces have another language's letters."""
    own = letters(lang)
    texts = shared_parakeet().texts
    return np.array([not all(each.isascii() or each in own for each in text) for text in texts])
