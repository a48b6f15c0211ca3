"""A short scripted game, ruled by the real referee."""

from pathlib import Path

from otp_referee.cli.play.commands import run
from otp_referee.cli.play.keyboard import Script
from otp_referee.cli.play.keyboard_game import KeyboardGame
from otp_referee.cli.play.start import read_players
from otp_referee.game.setup import Options, Setup
from otp_referee.lexicon.deck_reading import read_deck
from otp_referee.table.table import Table

_FOLDER = Path(__file__).with_name("scripts")


def play_demo(lang: str) -> None:
    """Print the game on standard output. It needs no terminal, and saves nothing."""
    path = _FOLDER / f"{lang}.txt"
    with path.open("rb") as file:
        script = Script(file, path.name)
        players = read_players(script, lang)
        deck = read_deck(path.with_suffix(".csv"))
        setup = Setup(lang, players, deck, Options(hand_size=3, votes="never"), 1, players[:1])
        run(KeyboardGame(Table.start(setup), script, guided=False))
