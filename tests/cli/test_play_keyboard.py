"""Forgiving names, completion, and the microphone's part in a game."""

import io

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from otp_referee.base.languages import LANGUAGES
from otp_referee.cards.card import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.cli.play import wording
from otp_referee.cli.play.commands import _Commands
from otp_referee.cli.play.keyboard import Script
from otp_referee.cli.play.keyboard_game import KeyboardGame
from otp_referee.cli.play.listening import take_down
from otp_referee.cli.play.terminal import _Completer
from otp_referee.game.moves import Challenge, Vote
from otp_referee.game.setup import Setup
from otp_referee.table.table import Table
from otp_referee.transcript.sentence import Sentence

PLAYERS = ("Anne", "Jean Luc", "Chloé")
HAND = [Card(name, "thing") for name in ("Épée", "Prince", "Princesse", "Le temps passe")]


@pytest.fixture
def table():
    return Table.start(Setup("fr", PLAYERS, built_in_deck("fr"), starters=("Anne",)))


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("l'EPEE", "Épée"),
        ("prince", "Prince"),
        ("temps", "Le temps passe"),
        ("epe", "Épée"),
        ("eppee", "Épée"),
        ("prin", None),
        ("dragon", None),
    ],
)
def test_a_card_s_name_is_forgiven_unless_there_is_doubt(typed, card):
    assert getattr(wording.find_card(typed, HAND), "name", None) == card


def test_a_player_s_name_may_have_spaces_or_be_shortened():
    assert wording.split_player("jean luc le roi", PLAYERS) == ("Jean Luc", "le roi")
    assert wording.split_player("chl roi", PLAYERS) == ("Chloé", "roi")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_is_found_by_its_name_and_does_something(lang):
    for key, command in wording.commands(lang).items():
        assert wording.find_command(command.name, lang) == key
        assert hasattr(_Commands, f"do_{key}")


def test_completion_offers_the_whole_deck_and_so_shows_no_hand(table):
    def offered(typed):
        return [c.text for c in _Completer(table).get_completions(Document(typed), CompleteEvent())]

    assert offered("/jo") == ["jouer"]
    assert offered("/interrompre ch") == ["Chloé"]
    assert offered("/interrompre Chloé princ") == ["Prince", "Princesse"]
    assert offered("/défi Jean Luc co") == ["contradiction"]
    assert offered("Il était") == []


def test_spoken_sentences_join_the_tale_and_calls_and_votes_do_not(table):
    class Microphone(list):
        paused = False

        def pause(self):
            self.paused = True

        def resume(self):
            self.paused = False

    game = KeyboardGame(table, Script(io.BufferedReader(io.BytesIO()), "test"), guided=False)
    said = ["Un roi vivait au loin.", "Trop long !", "Je passe.", "Il partit à la chasse."]
    game.microphone = Microphone(Sentence(text, None, n, n + 1) for n, text in enumerate(said))
    take_down(game, game.microphone)
    told = [(s.teller, s.start) for s in table.state.tale if not s.aside]
    assert told == [("Anne", 0), ("Jean Luc", 3)]
    game.make(Challenge("Anne", "silence"))
    assert game.microphone.paused
    game.make(Vote("Chloé", False))
    assert not game.microphone.paused
