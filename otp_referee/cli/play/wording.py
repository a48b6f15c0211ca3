"""What a typed word means: commands, players, cards, grounds, yes and no. All forgiving."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz

from otp_referee.base import messages
from otp_referee.base.languages import LANGUAGES
from otp_referee.base.text import fold
from otp_referee.cards.card import Card, bare_name
from otp_referee.game.grounds import Ground

T = TypeVar("T")
_LIKENESS = 75


class Command(NamedTuple):
    name: str
    usage: str
    help: str
    aliases: Sequence[str] = ()
    takes: Sequence[str] = ()


@cache
def commands(lang: str) -> dict[str, Command]:
    listed = messages.area(lang, "play")["commands"]
    return {key: Command(**command) for key, command in listed.items()}


def grounds(lang: str) -> dict[str, str]:
    return {each.value: messages.say(lang, f"language.ground.{each}") for each in Ground}


def find_command(word: str, lang: str) -> str | None:
    """The commands of every language work, and those of the table's may be shortened."""
    for language in (lang, *LANGUAGES):
        for key, command in commands(language).items():
            if fold(word) in map(fold, (command.name, *command.aliases)):
                return key
    return _nearest(fold(word), {fold(c.name): key for key, c in commands(lang).items()})


def find_ground(typed: str, lang: str) -> str | None:
    names = {fold(name): key for key, name in grounds(lang).items()}
    names |= {key.value: key.value for key in Ground} | messages.area(lang, "play")["grounds"]
    return _nearest(fold(typed), names)


def find_card(typed: str, cards: Sequence[Card]) -> Card | None:
    return _nearest(bare_name(typed), {bare_name(card.name): card for card in cards})


def split_player(
    typed: str, players: Sequence[str], *, prefixes: bool = True
) -> tuple[str | None, str]:
    """The player whom `typed` starts with, if any, and the rest of it."""
    words = typed.split()
    names = {fold(player): player for player in players}
    for count in range(len(words), 0, -1):
        if player := names.get(fold(" ".join(words[:count]))):
            return player, " ".join(words[count:])
    if prefixes and words and (player := _nearest(fold(words[0]), names)):
        return player, " ".join(words[1:])
    return None, typed


def yes_or_no(typed: str) -> bool | None:
    for lang in LANGUAGES:
        for side in ("yes", "no"):
            if fold(typed) in filter(None, map(fold, messages.area(lang, "language")[side])):
                return side == "yes"
    return None


def _nearest(typed: str, choices: Mapping[str, T]) -> T | None:
    """The choice that was typed, or begun, or misspelt; None if there is any doubt."""
    if not typed or typed in choices:
        return choices.get(typed)
    found = {value for name, value in choices.items() if f" {typed}" in f" {name}"}
    found = found or {v for name, v in choices.items() if fuzz.ratio(typed, name) >= _LIKENESS}
    return found.pop() if len(found) == 1 else None
