"""What a transcript holds that is not story."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from otp_referee.base.markup import unmangled, without_markup
from otp_referee.base.text import fold
from otp_referee.transcript.sentence import Sentence
from otp_referee.transcript.vocabulary import listed, matches, patterns

_ASIDE = re.compile(
    r"\[[^\[\]]{0,60}\](?!\()|\([^()]{1,60}\)|(?<!\*)\*[^*]{1,60}\*(?!\*)|[♪♫🎵🎶]+"
)
_NOISE_WORDS = 4
# A teller says "and walked" three or four times; a recogniser that is stuck goes on.
_LOOP = re.compile(r"(?<!\S)((?:\S{1,30} ){1,12}?)\1{4,}", re.IGNORECASE)
_REFRAIN_WORDS = 3


def without_noise(text: str, *, recognised: bool) -> str:
    """The text without [Music] or (rires). In a written tale, other brackets are story."""

    def keep(found: re.Match[str]) -> str:
        aside = found[0]
        said = fold(aside)
        named = said.count(" ") < _NOISE_WORDS and not listed("noises").isdisjoint(said.split())
        whole = aside == text.strip()
        tagged = aside[0] == "[" and (recognised or whole or "_" in aside)
        return "" if named or tagged or not said or (recognised and whole) else aside

    cleaned = without_markup(_ASIDE.sub(keep, patterns("asides").sub("", unmangled(text))))
    return text if cleaned == text else re.sub(r"(?<=\S) +(?=[.,](?: |$))", "", cleaned)


@lru_cache(maxsize=4096)  # A cue is often asked about again as a sentence.
def is_credit(text: str) -> bool:
    """Whether this is one of the subtitlers' lines that Whisper says over silence."""
    return len(text) < 120 and matches("credits", fold(text))


class Loops:
    """Drops what a recogniser repeats when it is stuck, and keeps a teller's refrain."""

    def __init__(self) -> None:
        self._recent: deque[str] = deque(maxlen=4)
        self._echoes: list[Sentence] = []
        self._stuck = False

    def sift(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            words = sentence.text.split()
            if len(words) - len(set(words)) >= 4:
                sentence = replace(sentence, text=_LOOP.sub(r"\1", sentence.text + " ").strip())
            said, recent = fold(sentence.text), list(self._recent)
            self._recent.append(said)
            if len(recent) == 4 and recent[:2] == recent[2:] and said == recent[0]:
                self._stuck, self._echoes = True, []
            elif recent[-1:] != [said]:
                yield from self.release()
                # Speech may have gone on under a loop: the gap that it leaves is no silence.
                yield replace(sentence, start=None) if self._stuck else sentence
                self._stuck = False
            elif not self._stuck:
                self._echoes.append(sentence)
                # Twice is a refrain, and so is "Toc. Toc. Toc."
                if recent.count(said) > (1 if len(words) > _REFRAIN_WORDS else 3):
                    self._stuck, self._echoes = True, []

    def release(self) -> list[Sentence]:
        """The repeats that were held back to see whether they would go on."""
        echoes, self._echoes = self._echoes, []
        return echoes
