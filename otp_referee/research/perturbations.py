"""Controlled damage, to test any measure of coherence. The same seed gives the same damage."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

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
    """`other` is another tale in the same language, for a splice."""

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
    count = min(victim.portion, len(victim.other))
    if count and len(told) > 1:
        start = victim.random.randint(1, len(told) - count)
        source = (len(victim.other) - count + 1) // 2
        told[start : start + count] = victim.other[source : source + count]
    return told


def _swap(victim: Victim) -> list[str]:
    """From halfway on, the two characters who are named most take each other's part."""
    from otp_referee.nlp.parser import parse
    from otp_referee.story.cast import Cast

    cast, named = Cast(victim.lang), []
    for index, text in enumerate(victim.sentences):
        found = cast.identify(parse(text, victim.lang), index)
        named += [(word.text, each) for word, each in found.items() if word.pos != "PRON"]
    beings = sorted((e for e in cast.entities if e.is_being), key=lambda each: -each.mentions)
    spellings = [
        [text for text, each in named if each is being and text[1:].islower() and len(text) > 2]
        for being in beings
    ]
    names = list(dict.fromkeys(max(found, key=found.count) for found in spellings if found))[:2]
    told, half = list(victim.sentences), len(victim.sentences) // 2
    if len(names) == 2:
        either = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
        told[half:] = [either.sub(lambda m: names[m[0] == names[0]], s) for s in told[half:]]
    return told


def _negate(victim: Victim) -> list[str]:
    told, left = list(victim.sentences), victim.portion
    for place in _later_places(victim):
        if left and (opposite := next(_opposites(told[place], victim.lang), None)):
            told[place], left = opposite, left - 1
    return told


def _opposites(text: str, lang: str) -> Iterator[str]:
    from otp_referee.nlp.parser import parse

    rules = _negation(lang)
    for pattern, replacement in rules["undo"]:
        if re.search(pattern, text):
            yield re.sub(pattern, replacement, text, count=1)
    for root in (word for word in parse(text, lang) if word.head is None):
        helpers = [w for w in root.children if w.role.startswith(("aux", "cop"))]
        verb = min([root, *helpers], key=lambda word: word.start)
        end = verb.start + len(verb.text)
        is_plain = verb.start and verb.text.isalpha() and not text[end:].startswith("-")
        if is_plain and verb.pos in ("VERB", "AUX"):
            clitics = re.search(f"{rules['clitics']}$", text[: verb.start])
            start = clitics.start() if clitics else verb.start
            form = next(form for known, form in rules["deny"] if re.fullmatch(known, verb.text))
            denied = form.format(verb=text[start:end])
            for pattern, replacement in rules["elisions"]:
                denied = re.sub(pattern, replacement, denied)
            yield text[:start] + denied + text[end:]


@cache
def _negation(lang: str) -> Any:
    file = Path(__file__).with_name("data") / f"{lang}.toml"
    return tomllib.loads(file.read_text("utf-8"))["negation"]


def with_typos(text: str, random: Random) -> str:
    """Letters dropped, doubled or swapped."""

    def slip(found: re.Match[str]) -> str:
        word = found[0]
        # About half the words are long enough to take one.
        if random.random() >= 2 * _TYPOS:
            return word
        at = random.randrange(1, len(word) - 1)
        one, next_one = word[at], word[at + 1]
        wrong = random.choice([next_one, one + one + next_one, next_one + one])
        return word[:at] + wrong + word[at + 2 :]

    return _LONG_WORD.sub(slip, text)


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
    Damage.TYPOS: lambda victim: [with_typos(text, victim.random) for text in victim.sentences],
    Damage.BARE: lambda victim: list(map(bare, victim.sentences)),
}
