"""The user's own box: the cards that the referee has met, and the words that tables taught it."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, words
from otp_referee.cards.card import LONGEST_NAME, Card, Deck
from otp_referee.cards.deck_file import format_deck
from otp_referee.lexicon.deck_reading import read_deck
from otp_referee.table.saved import write_whole
from otp_referee.table.settings import data_folder

# Several tables of one server may write to the same file.
_WRITING = threading.Lock()


class Box:
    """An ordinary deck file, which grows as people play. With no `path`, it lasts one sitting."""

    def __init__(self, lang: str, path: Path | None = None) -> None:
        self.lang = lang
        self.path = path
        self.deck = Deck((), lang=lang)
        self._read()

    @classmethod
    def of_user(cls, lang: str, *, own_cards: bool) -> "Box":
        """Lessons about dealt cards are kept apart: their Interrupt marks are not the user's."""
        return cls(lang, data_folder() / f"{'box' if own_cards else 'lessons'}-{lang}.csv")

    def keep(self, card: Card) -> None:
        """Add a card, or correct its category and its Interrupt mark."""
        self._change(
            card, lambda kept: replace(kept, category=card.category, interrupt=card.interrupt)
        )

    def teach(self, card: Card, wording: str, counts: bool | None) -> None:
        """From now on `wording` always counts for the card, or never does. None forgets it."""
        wording = " ".join(words(wording))
        if not 0 < len(wording) <= LONGEST_NAME:
            cause = say(self.lang, "table.error.wording", most=LONGEST_NAME, text=excerpt(wording))
            raise RefereeError(cause)

        def listed(entries: tuple[str, ...], belongs: bool) -> tuple[str, ...]:
            return tuple(entry for entry in entries if entry != wording) + (wording,) * belongs

        self._change(
            card,
            lambda kept: replace(
                kept,
                synonyms=listed(kept.synonyms, counts is True),
                excluded=listed(kept.excluded, counts is False),
            ),
        )

    def taught(self, card: Card) -> Card:
        """The card with its lessons, which outweigh what its deck says."""
        kept = self._kept(card)
        if not kept:
            return card
        synonyms = [word for word in card.synonyms if word not in kept.excluded + kept.synonyms]
        excluded = [word for word in card.excluded if word not in kept.excluded + kept.synonyms]
        return replace(
            card, synonyms=(*synonyms, *kept.synonyms), excluded=(*excluded, *kept.excluded)
        )

    def _kept(self, card: Card) -> Card | None:
        # The deck's look-up is forgiving, but Pêcheur must not learn the words of Pécheur.
        kept = self.deck.get(card.name)
        return kept if kept and kept.name.casefold() == card.name.casefold() else None

    def _change(self, card: Card, change: Callable[[Card], Card]) -> None:
        with _WRITING:
            self._read()
            kept = self._kept(card)
            changed = change(kept or card)
            if changed == kept:
                return
            cards = [changed if other == kept else other for other in self.deck.cards]
            deck = Deck((*cards, *([] if kept else [changed])), self.deck.endings, self.lang)
            if self.path:
                write_whole(self.path, format_deck(deck).encode("utf-8-sig"))
            self.deck = deck

    def _read(self) -> None:
        if self.path and self.path.exists():
            self.deck = read_deck(self.path)
