"""`referee play`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.cli.options import DeckFile, HowStrict, Lang, Silence, Without, warn
from otp_referee.table.settings import Settings


class Endings(StrEnum):
    ONE = "one"
    TWO = "two"
    SHARED = "shared"


class Votes(StrEnum):
    CLOSE = "close"
    ALWAYS = "always"
    NEVER = "never"


def _flag(name: str, help: str) -> object:
    return typer.Option(name, help=help)


def play(
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="In seat order. Asked for if left out."),
    ] = None,
    lang: Lang = None,
    deck: DeckFile = None,
    own_box: Annotated[bool, _flag("--own-box", "Hold your own cards: nothing is dealt.")] = False,
    listen: Annotated[bool, _flag("--listen", "Tell the tale into the microphone.")] = False,
    device: Annotated[
        str | None, typer.Option(metavar="NAME|N", help="Which microphone. Implies --listen.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE|last", help="Carry on with a saved game.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save here, not in your folder of games.")
    ] = None,
    no_save: Annotated[bool, _flag("--no-save", "Keep no game, and use no box file.")] = False,
    hand_size: Annotated[int | None, typer.Option(metavar="N", help="Story cards each.")] = None,
    no_interruptions: Annotated[bool, _flag("--no-interruptions", "Nobody cuts in.")] = False,
    endings: Annotated[
        Endings, typer.Option(help="One each, two each, or one for all.")
    ] = Endings.ONE,
    importance: Annotated[
        bool, _flag("--importance", "A passing mention opens no interruption.")
    ] = False,
    gentle: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Reminders, not penalties. May be repeated."),
    ] = None,
    votes: Annotated[Votes, typer.Option(help="Which rulings go to a vote.")] = Votes.CLOSE,
    first: Annotated[str | None, typer.Option(metavar="NAME", help="Who starts.")] = None,
    no_hints: Annotated[bool, _flag("--no-hints", "Leave the listening to the players.")] = False,
    strictness: HowStrict = Settings.strictness,
    without: Without = None,
    silence: Silence = Settings.silence,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a shuffle.")] = None,
) -> None:
    """Play a whole game at one keyboard, or from a script on standard input."""
    from dataclasses import replace

    from otp_referee.cards.deck_file import built_in_deck
    from otp_referee.cli.play import start
    from otp_referee.game.setup import Options, Setup
    from otp_referee.lexicon.deck_reading import read_deck
    from otp_referee.table.box import Box
    from otp_referee.table.saved.folder import last_game_path, new_game_path
    from otp_referee.table.table import Table

    listen = listen or device is not None
    settings = Settings(strictness, tuple(without or ()), silence, hints=not no_hints)
    options = Options(hand_size, not no_interruptions, endings.value, importance, (), votes.value)
    if resume:
        chosen = (players, deck, own_box, save, no_save, gentle, first, seed is not None)
        if any(chosen) or (settings, options) != (Settings(), Options()):
            raise RefereeError(tell("play.resume_alone"))
        path = last_game_path() if resume == "last" else Path(resume)
        table = Table.resume(path, user_box=True)
        start.sit_down(table, start.open_keyboard(table.lang)[0], listen=listen, device=device)
        return
    if (own_box and deck) or (save and no_save):
        pair = ("--save", "--no-save") if save and no_save else ("--own-box", "--deck")
        raise RefereeError(tell("play.either", one=pair[0], other=pair[1]))

    cards = read_deck(deck, report=warn) if deck else None
    keyboard, lang = start.open_keyboard(lang or (cards.lang if cards else None))
    names = tuple(players or start.read_players(keyboard, lang))
    setup = Setup(
        lang,
        names,
        None if own_box else cards or built_in_deck(lang),
        replace(options, gentle=start.among(gentle or [], names, lang)),
        starters=start.among([first] if first else [], names, lang),
    )
    table = Table.start(
        (setup if seed is None else replace(setup, seed=seed)).drawn_by_lot(),
        settings,
        path=None if no_save else save or new_game_path(),
        box=None if no_save else Box.of_user(lang, own_cards=own_box),
    )
    start.sit_down(table, keyboard, listen=listen, device=device)
