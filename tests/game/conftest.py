from dataclasses import replace

import pytest

from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.game import Game
from otp_referee.game.setup import Options, Setup


@pytest.fixture
def deal():
    """A game that the first player opens, with chosen cards on top of the hands."""

    def deal(players="ABC", hands=None, **options):
        players = tuple(players)
        setup = Setup("fr", players, built_in_deck("fr"), Options(**options), 1, players[:1])
        game = Game(setup)
        chosen = {player: tuple(cards) for player, cards in (hands or {}).items()}
        game.state = replace(game.state, hands={**game.state.hands, **chosen})
        return game

    return deal
