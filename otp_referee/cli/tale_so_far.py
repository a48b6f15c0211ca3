"""The referee to whom `ask` and `ending` put their question."""

from collections.abc import Iterable

from otp_referee.cards.card import Deck
from otp_referee.referee.referee import Referee


def referee_after(sentences: Iterable[str], lang: str, deck: Deck | None = None) -> Referee:
    """It has been told the tale, without the table talk."""
    referee = Referee(lang, deck=deck)
    for text in filter(str.strip, sentences):
        referee.remember(text)
    referee.sift()
    return referee
