"""The user's own box: the cards that the referee has met, and the words that tables taught it."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from otp_referee.base.decoding import read_text
from otp_referee.base.errors import RefereeError
from otp_referee.base.files import locked, write_whole
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, words
from otp_referee.cards.card import LONGEST_NAME, Card, Deck
from otp_referee.cards.deck_file import MOST_BYTES
from otp_referee.lexicon.deck_reading import understand_deck
from otp_referee.table.box_file import survey, with_change
from otp_referee.table.lessons import Lesson
from otp_referee.table.saved.folder import data_folder

TakeBack = Callable[[], object]


class Box:
    """An ordinary deck file, which grows as people play. With no `path`, it lasts one sitting."""

    def __init__(self, lang: str, path: Path | None = None) -> None:
        self.lang = lang
        self.path = path
        self.deck = Deck((), lang=lang)
        self._text = ""
        self.read()

    @classmethod
    def of_user(cls, lang: str, *, own_cards: bool) -> "Box":
        """Lessons about dealt cards are kept apart: their Interrupt marks are not the user's."""
        return cls(lang, data_folder() / f"{'box' if own_cards else 'lessons'}-{lang}.csv")

    @property
    def lessons(self) -> list[Lesson]:
        return [
            Lesson(card, wording, counts)
            for card in dict.fromkeys(self.deck.cards)
            for counts, wordings in ((True, card.synonyms), (False, card.excluded))
            for wording in wordings
        ]

    def read(self) -> None:
        """Catch up with the file, which another table or a spreadsheet may have changed."""
        if self.path:
            text = read_text(self.path, MOST_BYTES) if self.path.exists() else ""
            if text != self._text:
                self.deck, self._text = self._understood(text), text

    def get(self, name: str) -> Card | None:
        # The deck's look-up is forgiving, but Pêcheur must not learn the words of Pécheur.
        kept = self.deck.get(name)
        return kept if kept and kept.name.casefold() == name.casefold() else None

    def keep(self, card: Card, instead_of: str | None = None) -> TakeBack:
        """Add a card, or correct its category and its Interrupt mark, or another's name too."""

        def corrected(kept: Card | None) -> Card:
            if (twin := self.get(card.name)) and twin != kept:
                raise RefereeError(say(self.lang, "table.error.in_box", card=twin.name))
            name = kept.name if kept and not instead_of else card.name
            return replace(
                kept or card, name=name, category=card.category, interrupt=card.interrupt
            )

        old = self._change(instead_of or card.name, corrected)
        return lambda: self.keep(old, card.name) if old else self.forget(card.name)

    def forget(self, name: str) -> None:
        """Take a card out, with its lessons."""
        self._change(name, lambda kept: None)

    def teach(self, card: Card, wording: str, counts: bool | None) -> TakeBack:
        """From now on `wording` always counts for the card, or never does. None forgets it."""
        wording = " ".join(words(wording))
        if not 0 < len(wording) <= LONGEST_NAME:
            cause = say(self.lang, "table.error.wording", most=LONGEST_NAME, text=excerpt(wording))
            raise RefereeError(cause)

        def without(entries: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(entry for entry in entries if " ".join(words(entry)) != wording)

        def taught(kept: Card | None) -> Card:
            kept = kept or replace(card, synonyms=(), excluded=())
            return replace(
                kept,
                synonyms=without(kept.synonyms) + (wording,) * (counts is True),
                excluded=without(kept.excluded) + (wording,) * (counts is False),
            )

        old, counted = self._change(card.name, taught), None
        if old and without(old.synonyms + old.excluded) != old.synonyms + old.excluded:
            counted = without(old.synonyms) != old.synonyms
        return lambda: self.teach(card, wording, counted)

    def taught(self, card: Card) -> Card:
        """The card with its lessons, which outweigh what its deck says."""
        kept = self.get(card.name)
        if not kept:
            return card
        synonyms = [word for word in card.synonyms if word not in kept.excluded + kept.synonyms]
        excluded = [word for word in card.excluded if word not in kept.excluded + kept.synonyms]
        return replace(
            card, synonyms=(*synonyms, *kept.synonyms), excluded=(*excluded, *kept.excluded)
        )

    def _change(self, name: str, change: Callable[[Card | None], Card | None]) -> Card | None:
        """Gives the card as it was."""
        with locked(self.path) if self.path else nullcontext():
            self.read()
            old = self.get(name)
            if (new := change(old)) != old:
                text = with_change(self._text, str(self.path), self.lang, old, new)
                deck = self._understood(text)
                if self.path:
                    write_whole(self.path, text.encode("utf-8-sig"), overwrite=True)
                self.deck, self._text = deck, text
        return old

    def _understood(self, text: str) -> Deck:
        if not text.strip():
            return Deck((), lang=self.lang)
        survey(text, str(self.path))  # What could not be added to is refused before the game.
        return understand_deck(text.encode(), str(self.path), lang=self.lang, allow_empty=True).deck
