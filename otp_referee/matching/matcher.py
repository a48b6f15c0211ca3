"""One automaton for a whole deck: the cost of a word does not depend on the deck's size."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

from otp_referee.base.languages import common_words
from otp_referee.base.text import Span
from otp_referee.cards.card import Card, Category
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.wording import Via
from otp_referee.matching.compiler import Compiled, compile_cards
from otp_referee.matching.folding import fold_bytes
from otp_referee.matching.slips import SlipFinder

_REACH = 90  # bytes on each side of an anchor in which the rest of its phrase may lie
_CANCELLING = (Via.IDIOM, Via.EXCLUDED)
_LEADS = (Via.SOUND, Via.PIECE)
_DENIABLE = (Category.ASPECT, Category.EVENT)
_CONFIDENCES = (0.96, 0.65, 0.25, 0.03)
_SURE, _DOUBTFUL, _LEAD, _CANCELLED = range(4)
_RANKS = {via: rank for rank, via in enumerate(Via)}
_SPAN = attrgetter("span")

# These two are plain tuples, as one is made or unpacked for every word that matches.
# What some words say: grade, rank of the way, way, sure, denied. Better ones sort first.
_Reading = tuple[int, int, Via, bool, bool]
# The same in a text: grade, rank, start, end, number of the card, way, sure, denied.
_Hit = tuple[int, int, int, int, int, Via, bool, bool]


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
        return _CONFIDENCES[_reading(self.via, self.sure, self.denied)[0]]


class _Sense(NamedTuple):
    """A `Meaning`, ready for use."""

    card: int
    reading: _Reading
    deniable: bool
    # How a single word is really spelt. Empty for a phrase.
    spellings: Sequence[str]
    check: str
    needs: frozenset[bytes]


# What a pattern says outright, and the phrases that it anchors, with all that they need.
_Senses = tuple[list[_Sense], list[_Sense], frozenset[bytes]]


class Matcher:
    def __init__(self, cards: Sequence[Card], lang: str, compiled: Compiled | None = None) -> None:
        self.cards = tuple(cards)
        self.lang = lang
        self._dictionary = dictionary(lang)
        self._compiled = compiled or compile_cards(self.cards, lang)
        self.patterns = list(self._compiled.patterns)
        padded = [f" {pattern} ".encode() for pattern in self.patterns]
        self._search = BytesAhoCorasick(padded).find_matches_as_indexes
        # A leading space lets the search skip from word to word.
        self._denial = re.compile(grammar(lang)["denial"].replace(r"\b", " ", 1).encode()).search
        numbers: dict[Card, int] = {}
        self._first_copy = [numbers.setdefault(card, n) for n, card in enumerate(self.cards)]
        self._senses: list[_Senses | None] = [None] * len(self.patterns)

    def find(self, text: str, *, slips: bool = True) -> list[Candidate]:
        """Every candidate, the best of each card first. An idiom stands in for what it cancels."""
        hits = self._hits(text, slips)
        return [
            Candidate(self.cards[card], (start, end), via, sure, denied)
            for _, _, start, end, card, via, sure, denied in (_resolved(hits) if hits else ())
        ]

    def spot(self, text: str) -> list[Candidate]:
        """The likely cards, once each, in the order of the sentence."""
        if not (hits := self._hits(text, True)):
            return []
        best: dict[int, Candidate] = {}
        for grade, _, start, end, card, via, sure, denied in (
            _resolved(hits) if hits[-1][0] == _CANCELLED else hits
        ):
            if grade < _LEAD and card not in best:
                # Twice as fast as calling the class.
                fields = self.cards[card], (start, end), via, sure, denied
                best[card] = tuple.__new__(Candidate, fields)
        return sorted(best.values(), key=_SPAN) if len(best) > 1 else [*best.values()]

    def _hits(self, text: str, slips: bool) -> list[_Hit]:
        """Every reading of every match, the best first."""
        folded, places = fold_bytes(text)
        words = folded.split()
        found = []
        for number, start, end in self._search(folded, True):
            outright, phrases, needs = self._senses[number] or self._prepare(number)
            for sense in outright:
                found.append((sense, start, end))
            if phrases and not needs.isdisjoint(words):
                for sense in phrases:
                    if not sense.needs.isdisjoint(words) and (
                        place := _phrase(sense.check, folded, start, end)
                    ):
                        found.append((sense, *place))
        if slips and not self._dictionary.real.issuperset(words):
            for slip in self._slips.find(folded, words):
                found += self._slipped(text, places, *slip)
        if not found:
            return []
        hits: list[_Hit] = []
        hyphens = "-" in text
        for (card, reading, deniable, spellings, _, _), first, last in found:
            start, end = (first, last - 2) if places is None else (places[first], places[last - 2])
            if reading[0] < _LEAD:
                if spellings and text[start:end] not in spellings:
                    reading = self._respelt(reading, spellings, text, text[start:end])
                if hyphens and "-" in (text[start - 1 : start], text[end : end + 1]):
                    reading = _reading(reading[2], False)
                if reading[0] == _LEAD and folded[first:last].strip() in self._little_words:
                    continue  # "de" is never a slip for "dé"
            if deniable and self._denial(folded, first - _REACH, first + 1):
                # In "n'avait pas un sou", the denial belongs to the phrase.
                is_its_own = reading[0] < _LEAD and self._denial(folded, first, last)
                reading = _reading(reading[2], False, not is_its_own)
            grade, rank, via, sure, denied = reading
            hits.append((grade, rank, start, end, card, via, sure, denied))
        hits.sort()
        return hits

    def _prepare(self, number: int) -> _Senses:
        pattern, senses = self.patterns[number], []
        for index in self._compiled.patterns[pattern]:
            card, via, sure, check, needs = self._compiled.meanings[index]
            single = not check and " " not in pattern
            if via != Via.SOUND or pattern.encode() not in self._little_words:
                sense = _Sense(
                    self._first_copy[card],
                    _reading(Via(via), sure),
                    self.cards[card].category in _DENIABLE,
                    self._compiled.accented.get(pattern, [pattern]) if single else (),
                    check,
                    frozenset(needs.encode().split()),
                )
                senses.append(sense)
        phrases = [sense for sense in senses if sense.check]
        needed = frozenset().union(*(sense.needs for sense in phrases))
        prepared = [sense for sense in senses if not sense.check], phrases, needed
        self._senses[number] = prepared
        return prepared

    def _slipped(
        self, text: str, places: Sequence[int] | None, number: int, first: int, last: int
    ) -> Iterator[tuple[_Sense, int, int]]:
        start, end = (first, last - 2) if places is None else (places[first], places[last - 2])
        outright, _, _ = self._senses[number] or self._prepare(number)
        for sense in outright:
            grade, _, via, sure, _ = sense.reading
            if grade < _LEAD:
                # A capital may mark a name. A slip for a doubtful word is only a lead too.
                is_own = sure or via in (Via.EXACT, Via.INFLECTION)
                via = Via.SLIP if is_own and not text[start:end].istitle() else Via.SOUND
                yield sense._replace(reading=_reading(via, False), spellings=()), first, last
            elif grade == _LEAD:
                yield sense, first, last

    def _respelt(
        self, reading: _Reading, spellings: Sequence[str], text: str, said: str
    ) -> _Reading:
        """ "marche" is not "marché", unless the whole text does without accents."""
        spelling = unicodedata.normalize("NFC", said).lower().replace("œ", "oe")
        if spelling in spellings or not self._dictionary.is_spelt(spelling):
            return reading
        return _reading(reading[2] if text.isascii() else Via.SOUND, False)

    @cached_property
    def _slips(self) -> SlipFinder:
        return SlipFinder(self._compiled.targets, self.patterns, self.lang)

    @cached_property
    def _little_words(self) -> frozenset[bytes]:
        return frozenset(word.encode() for word in common_words(self.lang))


@lru_cache(maxsize=8)
def deck_matcher(cards: tuple[Card, ...], lang: str) -> Matcher:
    """One matcher for all the tables that play with these cards."""
    return Matcher(cards, lang)


@cache
def _reading(via: Via, sure: bool, denied: bool = False) -> _Reading:
    if via in _CANCELLING:
        grade = _CANCELLED
    else:
        grade = _LEAD if via in _LEADS or denied else _SURE if sure else _DOUBTFUL
    return grade, _RANKS[via], via, sure, denied


@lru_cache(maxsize=4096)
def _compiled_check(check: str) -> re.Pattern[bytes]:
    return re.compile(check.encode())


def _phrase(check: str, folded: bytes, start: int, end: int) -> Span | None:
    """The place of the phrase round an anchor, if it is all there."""
    position, search = max(0, start - _REACH), _compiled_check(check).search
    while (match := search(folded, position, end + _REACH)) and match.start() <= start:
        if match.end() >= end:
            return match.span()
        position = match.start() + 1
    return None


def _resolved(hits: list[_Hit]) -> list[_Hit]:
    """The best reading of each card's words, less what idioms and exclusions cancel.

    An idiom that may be meant literally only casts a doubt on its word.
    """
    best: dict[tuple[int, int, int], _Hit] = {}
    for hit in hits:
        if hit[2:5] not in best or hit[5] is Via.EXCLUDED:
            best[hit[2:5]] = hit
    idioms = [hit for hit in best.values() if hit[0] == _CANCELLED]
    if not idioms:
        return list(best.values())
    # A denied idiom is not sure, and still cancels.
    kept = [idiom for idiom in idioms if idiom[6] or idiom[7]]
    for hit in best.values():
        grade, rank, start, end, card, via, _, denied = hit
        around = [i for i in idioms if i[4] == card and i[2] <= start and end <= i[3]]
        if not around:
            kept.append(hit)
        elif grade != _CANCELLED and not any(idiom[6] or idiom[7] for idiom in around):
            kept.append((max(grade, _DOUBTFUL), rank, start, end, card, via, False, denied))
    return sorted(kept)
