"""One automaton for a whole deck: the cost of a word does not depend on the deck's size."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

from otp_referee.base.languages import common_words
from otp_referee.base.text import Span
from otp_referee.cards.card import Card, Category
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.wording import Via
from otp_referee.matching.compiler import Compiled, Meaning, compile_cards
from otp_referee.matching.folding import fold_bytes
from otp_referee.matching.slips import SlipFinder

_REACH = 90  # bytes on each side of an anchor in which the rest of its phrase may lie
_VIAS = {via.value: via for via in Via}
_RANKS = {via: rank for rank, via in enumerate(Via)}
_CANCELLING = (Via.IDIOM, Via.EXCLUDED)
_LEADS = (Via.SOUND, Via.PIECE)
_COMPOUND = re.compile(r"\w+(?:-\w+)+")


class Candidate(NamedTuple):
    """Words that may say a card. `sure` ones need no sense check."""

    card: Card
    span: Span
    via: Via
    sure: bool
    denied: bool = False

    @property
    def confidence(self) -> float:
        """A rough guess from the words alone, for when no model is asked."""
        if self.via in _CANCELLING:
            return 0.03
        if self.via in _LEADS or self.denied:
            return 0.25
        return 0.96 if self.sure else 0.65


class Matcher:
    def __init__(self, cards: Sequence[Card], lang: str, compiled: Compiled | None = None) -> None:
        self.cards = tuple(cards)
        self.lang = lang
        self._compiled = compiled or compile_cards(self.cards, lang)
        self.patterns = list(self._compiled.patterns)
        padded = [f" {pattern} ".encode() for pattern in self.patterns]
        self._search = BytesAhoCorasick(padded).find_matches_as_indexes
        self._denial = re.compile(grammar(lang)["denial"].encode())

    def find(self, text: str, *, slips: bool = True) -> list[Candidate]:
        """Every candidate, the best of each card first. An idiom stands in for what it cancels."""
        folded, places = fold_bytes(text)
        hits = [
            (self.patterns[n], start, end, False) for n, start, end in self._search(folded, True)
        ]
        if slips:
            hits += [(*slip, True) for slip in self._slips.find(folded)]
        found: dict[tuple[int, int, int], Candidate] = {}
        for pattern, start, end, slipped in hits:
            for number in self._compiled.patterns[pattern]:
                meaning = self._compiled.meanings[number]
                place = _phrase(meaning, folded, start, end) if meaning.check else (start, end)
                if place is None or (slipped and (meaning.check or meaning.via in _CANCELLING)):
                    continue
                span = _span(place, places)
                via, sure = self._reading(meaning, pattern, text, span, slipped)
                if via is Via.SOUND and pattern in common_words(self.lang):
                    continue  # "de" is never a slip for "dé"
                card = self.cards[meaning.card]
                denied = card.category in (Category.ASPECT, Category.EVENT) and bool(
                    self._denial.search(folded, max(0, place[0] - _REACH), place[0] + 1)
                )
                candidate = Candidate(card, span, via, sure and not denied, denied)
                rival = found.setdefault((meaning.card, *span), candidate)
                if rival.via is not Via.EXCLUDED and (
                    via is Via.EXCLUDED or _merit(candidate) < _merit(rival)
                ):
                    found[meaning.card, *span] = candidate
        return sorted(_uncancelled(list(found.values())), key=_merit)

    def spot(self, text: str) -> list[Candidate]:
        """The likely cards, once each, in the order of the sentence."""
        best = {c.card: c for c in reversed(self.find(text)) if c.confidence >= 0.5}
        return sorted(best.values(), key=lambda candidate: candidate.span)

    @cached_property
    def _slips(self) -> SlipFinder:
        return SlipFinder(self._compiled.targets, self._compiled.patterns, self.lang)

    def _reading(
        self, meaning: Meaning, pattern: str, text: str, span: Span, slipped: bool
    ) -> tuple[Via, bool]:
        via, said = _VIAS[meaning.via], text[span[0] : span[1]]
        if via in _CANCELLING or via in _LEADS:
            return via, meaning.sure
        if slipped:
            # A capital may well mark a name, which no dictionary holds.
            # And a slip for a word that is doubtful in itself is no more than a lead.
            is_own = meaning.sure or via in (Via.EXACT, Via.INFLECTION)
            return Via.SLIP if is_own and not said.istitle() else Via.SOUND, False
        if not meaning.check and " " not in pattern:
            spelling = unicodedata.normalize("NFC", said).lower().replace("œ", "oe")
            spellings = self._compiled.accented.get(pattern, (pattern,))
            if spelling not in spellings:
                # "marche" is not "marché", unless the whole text does without accents.
                is_real = dictionary(self.lang).is_spelt(spelling)
                if is_real and not text.isascii():
                    return Via.SOUND, False
                return via, meaning.sure and not is_real
        if "-" in (text[span[0] - 1 : span[0]], text[span[1] : span[1] + 1]):
            return via, False
        return via, meaning.sure


@lru_cache(maxsize=8)
def deck_matcher(cards: tuple[Card, ...], lang: str) -> Matcher:
    """One matcher for all the tables that play with these cards."""
    return Matcher(cards, lang)


@lru_cache(maxsize=4096)
def _compiled_check(check: str) -> re.Pattern[bytes]:
    return re.compile(check.encode())


@lru_cache(maxsize=4096)
def _needed(needs: str) -> frozenset[bytes]:
    return frozenset(needs.encode().split())


def _phrase(meaning: Meaning, folded: bytes, start: int, end: int) -> Span | None:
    """The place of the phrase round an anchor, if it is all there."""
    position = max(0, start - _REACH)
    if _needed(meaning.needs).isdisjoint(folded[position : end + _REACH].split()):
        return None
    while match := _compiled_check(meaning.check).search(folded, position, end + _REACH):
        if match.start() > start:
            break
        if match.end() >= end:
            return match.span()
        position = match.start() + 1
    return None


def _span(place: Span, places: Sequence[int] | None) -> Span:
    """From folded bytes, with their two spaces, to characters of the text."""
    start, end = place[0], place[1] - 2
    return (start, end) if places is None else (places[start], places[end])


def _merit(candidate: Candidate) -> tuple[float, int, Span]:
    return -candidate.confidence, _RANKS[candidate.via], candidate.span


def _uncancelled(candidates: list[Candidate]) -> Iterator[Candidate]:
    """An idiom that may be meant literally only casts a doubt on its word."""
    idioms = [c for c in candidates if c.via in _CANCELLING]
    for candidate in candidates:
        around = [
            idiom.sure
            for idiom in idioms
            if idiom.card == candidate.card
            and idiom.span[0] <= candidate.span[0]
            and candidate.span[1] <= idiom.span[1]
        ]
        if candidate.via in _CANCELLING:
            yield from [candidate] * candidate.sure
        elif not any(around):
            yield candidate._replace(sure=False) if around else candidate
