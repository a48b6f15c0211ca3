"""A picture for a card, for those who cannot read yet. `emoji/LANG.toml` holds them."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from otp_referee.cards.card import Card, bare_name
from otp_referee.lexicon.concepts import lexicon


@lru_cache(maxsize=4096)
def emoji(card: Card, lang: str) -> str | None:
    """That of the card's name or else of its concept, if there is one."""
    known = _known(lang)
    if own := known.get(card.name.casefold()):
        return own
    concept = lexicon(lang).look_up(card.name, card.category)
    return known.get(concept.name.casefold() if concept else bare_name(card.name))


@cache
def _known(lang: str) -> dict[str, str]:
    listed = tomllib.loads((Path(__file__).with_name("emoji") / f"{lang}.toml").read_text("utf-8"))
    return {name: picture for picture, names in listed.items() for name in names.split(", ")}
