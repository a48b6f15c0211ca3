"""Named lists of words and phrases, found by the same automaton as cards."""

from collections.abc import Mapping

from otp_referee.cards.card import Card, Category
from otp_referee.lexicon.inflection import Part
from otp_referee.lexicon.wording import Via, parse_entry
from otp_referee.matching.compiler import compile_cached
from otp_referee.matching.matcher import Matcher


class WordLists:
    """Each list is one string of lexicon entries; `*word` takes every form, verbs included."""

    def __init__(self, lists: Mapping[str, str], lang: str) -> None:
        wordings = (
            [parse_entry(entry.strip(), Part.NOUN, Via.EXACT, lang) for entry in text.split(",")]
            for text in lists.values()
        )
        cards = [Card(name, Category.THING) for name in lists]
        self._matcher = Matcher(cards, lang, compile_cached(lists, wordings, lang))

    def find(self, text: str) -> list[tuple[str, tuple[int, int]]]:
        """Each list's name with the span of its words, in the order of the text."""
        found = [c for c in self._matcher.find(text, slips=False) if c.via is Via.EXACT]
        return [(c.card.name, c.span) for c in sorted(found, key=lambda c: c.span)]
