"""The words that are being spoken, on a line of the terminal that rewrites itself."""

import os
import sys
from collections.abc import Iterable, Iterator

from otp_referee.base.languages import detect_language
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.cli.display import Display
from otp_referee.matching.matcher import deck_matcher
from otp_referee.table.marking import pieces
from otp_referee.transcript.sentence import Sentence

_LEAD = "  … "
_WIPE = "\r\x1b[K"


class DraftLine:
    """It is on standard error, so that standard output holds verdicts and nothing else."""

    def __init__(self, lang: str | None, deck: Deck | None) -> None:
        self._lang, self._deck = lang, deck

    @staticmethod
    def can_show() -> bool:
        return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"

    def show(self, text: str) -> None:
        """The end of the text, with the cards that the lexicon finds in it. It may be empty."""
        room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len(_LEAD) - 1
        lang, line = self._lang or detect_language(text), ""
        cards = (self._deck or built_in_deck(lang)).cards if lang else ()
        spotted = deck_matcher(cards, lang).spot(text) if lang and text else []
        for words, card in reversed(pieces(text, ((each.span, each.card) for each in spotted))):
            if room > 0:
                words = (f"[{words}]" if card else words)[-room:]
                room -= len(words)
                line = (
                    Display(lang).element(words, card.category) if lang and card else words
                ) + line
        print(_WIPE + (line and _LEAD + line), end="", file=sys.stderr, flush=True)

    def giving_way(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """The same sentences. The line is wiped before each, and at the end."""
        try:
            for sentence in sentences:
                self.show("")
                yield sentence
        finally:
            self.show("")
