"""The language that a deck or some hands are in."""

from collections.abc import Mapping, Sequence

from otp_referee.base.languages import LANGUAGES
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon

_SAMPLE = 60


def deck_language(
    deck: Deck | None, hands: Mapping[str, Sequence[str]] | None = None
) -> str | None:
    """None when the names would do for either language, as Prince and Dragon would."""
    if deck:
        return deck.lang or names_language([card.name for card in deck.cards])
    return names_language([name for hand in (hands or {}).values() for name in hand])


def names_language(names: Sequence[str]) -> str | None:
    known = {
        lang: sum(
            bool(lexicon(lang).look_up(name)) + bool(built_in_deck(lang).get(name))
            for name in names[:_SAMPLE]
        )
        for lang in LANGUAGES
    }
    best, second = sorted(known, key=known.__getitem__, reverse=True)[:2]
    return best if known[best] > known[second] else None
