"""Wordings turned into the automaton's patterns, and kept in the cache."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from otp_referee.base.cache import cached
from otp_referee.base.languages import common_words
from otp_referee.cards.card import Card
from otp_referee.lexicon.card_words import wordings
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.lexicon.grammar import edition, fingerprint
from otp_referee.lexicon.wording import Via, Wording
from otp_referee.matching.folding import fold_word

_MOST_SPELLED_OUT = 32
_MISSPELT_VIAS = (Via.EXACT, Via.INFLECTION, Via.SYNONYM, Via.DERIVATION)


class Meaning(NamedTuple):
    """What a pattern means. A phrase with gaps is anchored on a word, and `check` has the rest."""

    card: int
    via: str
    sure: bool
    check: str
    # The forms of its next rarest word: without one of them, the check is not worth compiling.
    needs: str


@dataclass
class Compiled:
    meanings: list[Meaning] = field(default_factory=list)
    # Folded words, and the meanings that they trigger.
    patterns: dict[str, list[int]] = field(default_factory=dict)
    # The true spellings of the single words that have an accent.
    accented: dict[str, list[str]] = field(default_factory=dict)
    # Words that a slip may aim at, with their sound.
    targets: dict[str, str] = field(default_factory=dict)


def compile_cards(cards: Sequence[Card], lang: str) -> Compiled:
    return compile_cached(tuple(cards), (wordings(card, lang) for card in cards), lang)


def compile_cached(source: object, per_card: Iterable[Iterable[Wording]], lang: str) -> Compiled:
    """Compiled once for this `source` and this edition of the lexicon, then read from the cache."""

    def write(folder: Path) -> None:
        compiled = compile_wordings(per_card, lang)
        (folder / "patterns.json").write_text(json.dumps(vars(compiled)), "utf-8")

    key = sha256(repr((source, edition(lang), _code())).encode()).hexdigest()[:20]
    stored = json.loads((cached(f"decks/{lang}-{key}", write) / "patterns.json").read_bytes())
    return Compiled(**stored | {"meanings": [Meaning(*meaning) for meaning in stored["meanings"]]})


def compile_wordings(per_card: Iterable[Iterable[Wording]], lang: str) -> Compiled:
    compiled = Compiled()
    spellings: dict[str, set[str]] = {}
    targets: set[str] = set()
    for card, card_wordings in enumerate(per_card):
        for wording in card_wordings:
            _add(compiled, card, wording, lang)
            for spelling in wording.word:
                spellings.setdefault(fold_word(spelling), set()).add(spelling.replace("œ", "oe"))
            if wording.via in _MISSPELT_VIAS and (
                wording.sure or wording.via in _MISSPELT_VIAS[:2]
            ):
                targets.update(map(fold_word, wording.word))
    compiled.accented = {word: sorted(s) for word, s in spellings.items() if s != {word}}
    ordered = sorted(targets)
    sounds = dictionary(lang).sound("\n".join(ordered)).split("\n")
    compiled.targets = dict(zip(ordered, sounds, strict=False))
    return compiled


@cache
def _code() -> str:
    return fingerprint(list(Path(__file__).parent.glob("*.py")))


def _add(compiled: Compiled, card: int, wording: Wording, lang: str) -> None:
    slots = [s if isinstance(s, str) else sorted(set(map(fold_word, s))) for s in wording.slots]
    spelt = [slot for slot in slots if isinstance(slot, list)]
    if not spelt:
        return
    if len(slots) == 1 or (spelt == slots and prod(map(len, spelt)) <= _MOST_SPELLED_OUT):
        check, needs, patterns = "", "", [" ".join(phrase) for phrase in product(*spelt)]
    else:
        check = "".join(s if isinstance(s, str) else f" (?:{'|'.join(s)})" for s in slots) + " "
        patterns, *others = sorted(spelt, key=lambda forms: _rarity(forms, lang), reverse=True)
        needs = " ".join(others[0] if others else patterns)
    for pattern in patterns:
        if pattern.strip():
            compiled.patterns.setdefault(pattern, []).append(len(compiled.meanings))
    compiled.meanings.append(Meaning(card, wording.via, wording.sure, check, needs))


def _rarity(forms: list[str], lang: str) -> tuple[bool, int]:
    """A good anchor is seldom said: no little word, and long even at its shortest."""
    return common_words(lang).isdisjoint(forms), min(map(len, forms)) - len(forms) // 20
