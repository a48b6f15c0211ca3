"""Controlled damage, to test any measure of coherence. The same seed gives the same damage."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from otp_referee.research.perturbations.wording import wording

_SHARE = 1 / 3  # of the sentences, for a repeat, a splice or a negation
_TYPOS = 0.03  # of the words
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")


class Damage(StrEnum):
    """`TYPOS` and `BARE` leave the story whole: a good measure barely moves under them."""

    SHUFFLE = "shuffle"
    REPEAT = "repeat"
    SPLICE = "splice"
    SWAP = "swap"
    NEGATE = "negate"
    TYPOS = "typos"
    BARE = "bare"


@dataclass(frozen=True)
class Victim:
    """`other` is another tale in the same language, for a splice. We have one if need be."""

    sentences: Sequence[str]
    lang: str
    random: Random
    other: Sequence[str] = ()

    @property
    def portion(self) -> int:
        return max(1, round(len(self.sentences) * _SHARE))


def perturb(
    sentences: Sequence[str], damage: str, lang: str, *, seed: object = 0, other: Sequence[str] = ()
) -> list[str] | None:
    """The damaged story, or None if it offers no hold: one sentence cannot be shuffled."""
    if not sentences:
        return None
    victim = Victim(sentences, lang, Random(f"{seed} {damage} {sentences[0]}"), other)
    damaged = _WAYS[Damage(damage)](victim)
    return None if damaged == list(sentences) else damaged


def _shuffle(victim: Victim) -> list[str]:
    order = list(victim.sentences)
    while order == list(victim.sentences) and len(set(order)) > 1:
        victim.random.shuffle(order)
    return order


def _repeat(victim: Victim) -> list[str]:
    """Sentences give way to the one before them, so the length stays the same."""
    told = list(victim.sentences)
    for place in sorted(_later_places(victim)[: victim.portion]):
        told[place] = told[place - 1]
    return told


def _splice(victim: Victim) -> list[str]:
    """A stretch gives way to as many sentences from the middle of another tale."""
    told = list(victim.sentences)
    other = [text for text in victim.other if text not in told] or wording(victim.lang)["splice"][
        "tale"
    ]
    count = min(victim.portion, len(other))
    start = victim.random.randint(1, max(1, len(told) - count))
    source = (len(other) - count + 1) // 2
    if len(told) > 1:
        told[start : start + count] = other[source : source + count]
    return told


def _swap(victim: Victim) -> list[str]:
    from otp_referee.research.perturbations.swap import swapped

    return swapped(victim.sentences, victim.lang)


def _negate(victim: Victim) -> list[str]:
    from otp_referee.research.perturbations.negation import opposite

    told, left = list(victim.sentences), victim.portion
    for place in [*_later_places(victim), 0]:
        if left and (denied := opposite(told[place], victim.lang)):
            told[place], left = denied, left - 1
    return told


def _typos(victim: Victim) -> list[str]:
    """Chance might spare a short story altogether, so it gets one typo at least."""
    told = [with_typos(text, victim.random) for text in victim.sentences]
    words = [(n, found) for n, text in enumerate(told) for found in _LONG_WORD.finditer(text)]
    if words and told == list(victim.sentences):
        n, found = victim.random.choice(words)
        told[n] = told[n][: found.start()] + _slip(found[0], victim.random) + told[n][found.end() :]
    return told


def with_typos(text: str, random: Random) -> str:
    # About half the words are long enough to take one.
    return _LONG_WORD.sub(
        lambda w: _slip(w[0], random) if random.random() < 2 * _TYPOS else w[0], text
    )


def _slip(word: str, random: Random) -> str:
    """A letter dropped, doubled or swapped."""
    at = random.randrange(1, len(word) - 1)
    one, next_one = word[at], word[at + 1]
    wrong = random.choice([next_one, one + one + next_one, next_one + one])
    return word[:at] + (one if wrong == one + next_one else wrong) + word[at + 2 :]


def bare(text: str) -> str:
    """With no comma and no capital."""
    return text.replace(",", "").lower()


def _later_places(victim: Victim) -> list[int]:
    return victim.random.sample(range(1, len(victim.sentences)), len(victim.sentences) - 1)


_WAYS: dict[Damage, Callable[[Victim], list[str]]] = {
    Damage.SHUFFLE: _shuffle,
    Damage.REPEAT: _repeat,
    Damage.SPLICE: _splice,
    Damage.SWAP: _swap,
    Damage.NEGATE: _negate,
    Damage.TYPOS: _typos,
    Damage.BARE: lambda victim: list(map(bare, victim.sentences)),
}
