"""The sound of an unfinished sentence, with its pauses cut out, and the words heard in it.

Parakeet hears a stretch of sound as a whole. So when the tape grows, its end is heard again with
what follows, and the two hearings are joined at a word that both have.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from otp_referee.base.text import fold
from otp_referee.speech.recogniser import EARLY, Word, recognise
from otp_referee.speech.sound import RATE, Samples
from otp_referee.speech.voice import Utterance

# Seconds.
_AGAIN, _AGAIN_IN_HASTE = 5.0, 2.4  # how much is heard again: for a sentence, and for a draft
_RUN_UP = 0.7  # a stretch may start inside a word, and its first words are not trusted
_DRIFT = 0.4  # how far apart two hearings may time one word
_GUESSED = 0.2  # where sound breaks off, Parakeet makes up an ending
# Chances.
_LIKELY, _GARBLED = 0.7, 0.3


@dataclass(frozen=True)
class Tape:
    """Its clock starts at zero. `samples` are its last ones."""

    samples: Samples = field(default_factory=lambda: np.zeros(0, np.float32))
    end: float = 0.0
    words: tuple[Word, ...] = ()
    # Each utterance, after the time at which it begins on the tape.
    splices: tuple[tuple[float, Utterance], ...] = ()
    # Whether words were taken from its start.
    is_cut: bool = False

    def extended(self, utterance: Utterance, lang: str | None, skipping: int = 0) -> "Tape":
        """With one more utterance or, `skipping` the samples that it has, more of the last."""
        new = utterance.samples[skipping:]
        samples, end = np.concatenate([self.samples, new]), self.end + len(new) / RATE
        again = min(self.end, _AGAIN_IN_HASTE if skipping else _AGAIN)
        words = recognise(samples[-len(new) - round(again * RATE) :], self.end - again, lang)
        if utterance.breaks_off:
            words = _without_guesses(words, end)
        if words and np.mean([word.chance for word in words]) < _GARBLED:
            words = []
        if again < self.end or self.is_cut or len(words) < len(self.words):
            words = _joined(self.words, words, self.end - again + _RUN_UP)
        earlier = self.splices[:-1] if skipping else self.splices
        splices = (*earlier, (self.end - skipping / RATE, utterance))
        return Tape(samples[-round(_AGAIN * RATE) :], end, tuple(words), splices, self.is_cut)

    @property
    def ends_in_words(self) -> bool:
        """Whether its last utterance gave any."""
        return bool(self.words) and self.words[-1].start > self.splices[-1][0] - EARLY

    def without(self, count: int) -> "Tape":
        """Without its first words, which are not all that it has."""
        begun = max(1, sum(at <= self.words[count].start for at, _ in self.splices))
        return replace(
            self, words=self.words[count:], splices=self.splices[begun - 1 :], is_cut=True
        )

    def times(self, word: Word) -> tuple[float, float]:
        """When the word was said, on the voice detector's clock."""
        begun = [splice for splice in self.splices if splice[0] <= word.start + 0.1]
        at, utterance = begun[-1] if begun else self.splices[0]
        start, end = (
            round(min(max(time - at + utterance.origin, utterance.start), utterance.end), 3)
            for time in (word.start, word.end)
        )
        return start, end


def _joined(old: Sequence[Word], new: Sequence[Word], trusted: float) -> list[Word]:
    """The old words, and from some point on the new, which are `trusted` from that time."""
    twins = sorted(
        (count, abs(twin.start - word.start), place)
        for count, word in enumerate(old)
        for place, twin in enumerate(new)
        if abs(twin.start - word.start) <= _DRIFT and fold(twin.text) == fold(word.text)
        if len(new) - place >= len(old) - count - 1  # Some hearings pass over a few words.
    )
    if not twins:
        since = old[-1].start + _GUESSED if old else trusted
        return [*old, *(word for word in new if word.start > since)]
    count, _, place = next((twin for twin in twins if old[twin[0]].start >= trusted), twins[-1])
    # The old word has the right capital, and the new one the right punctuation.
    joint = new[place]._replace(text=old[count].text[0] + new[place].text[1:])
    return [*old[:count], joint, *new[place + 1 :]]


def _without_guesses(words: list[Word], end: float) -> list[Word]:
    for count, word in enumerate(words):
        if word.start > end - _GUESSED or (word.end > end - 2 * _GUESSED and word.chance < _LIKELY):
            return words[:count]
    return words
