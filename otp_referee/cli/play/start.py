"""Before and after a game: the keyboard, the names, and the way back to a saved game."""

import io
import re
import sys
import threading
from typing import cast

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import choose_user_language, user_language
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt
from otp_referee.cli.options import warn
from otp_referee.cli.play import wording
from otp_referee.cli.play.commands import run
from otp_referee.cli.play.keyboard import Keyboard, Script
from otp_referee.cli.play.keyboard_game import KeyboardGame
from otp_referee.cli.play.screen import Screen
from otp_referee.game.setup import Setup
from otp_referee.table.table import Table


def open_keyboard(lang: str | None) -> tuple[Keyboard, str]:
    """The keyboard and the table's language: `lang`, else the script's, else the user's."""
    keyboard: Keyboard
    if sys.stdin.isatty():
        from otp_referee.cli.play.terminal import Terminal

        lang = lang or user_language()
        keyboard = Terminal(lang)
    else:
        keyboard = script = Script(cast(io.BufferedReader, sys.stdin.buffer), "stdin")
        lang = lang or script.lang or user_language()
    choose_user_language(lang)
    return keyboard, lang


def read_players(keyboard: Keyboard, lang: str) -> tuple[str, ...]:
    screen = Screen(lang)
    if not isinstance(keyboard, Script):
        screen.blank()
        screen.say("play.welcome", "bold")
        screen.say("play.other_language", "dim")
        screen.blank()
    while True:
        try:
            if typed := keyboard.answer(say(lang, "play.ask.players")):
                names = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
                return Setup(lang, tuple(filter(None, map(str.strip, names)))).players
        except RefereeError as error:
            keyboard.complain(screen, error)
        except EOFError:
            raise RefereeError(say(lang, "play.no_players")) from None


def among(names: list[str], players: tuple[str, ...], lang: str) -> tuple[str, ...]:
    """The players whom an option names, whatever the case and accents."""
    found = []
    for name in names:
        player, rest = wording.split_player(name, players, prefixes=False)
        if not player or rest:
            raise RefereeError(say(lang, "game.setup.stranger", name=excerpt(name)))
        found.append(player)
    return tuple(found)


def sit_down(table: Table, keyboard: Keyboard, *, listen: bool, device: str | None) -> None:
    if table.torn_line:
        warn(say(table.lang, "table.saved.torn", name=table.path, line=table.torn_line))
    game = KeyboardGame(table, keyboard, guided=not isinstance(keyboard, Script))
    try:
        if listen:
            from otp_referee.cli.play.listening import open_microphone, take_down

            game.microphone = open_microphone(game, device)
            threading.Thread(target=take_down, args=(game, game.microphone), daemon=True).start()
        game.warm_up()
        run(game)
    finally:
        if game.microphone:
            game.microphone.close()
        if game.table.path and game.guided:
            key = "play.saved_over" if game.table.state.winner else "play.saved"
            warn(say(table.lang, key, path=game.table.path))
