import pytest

from otp_referee.cards.card import Card, Deck
from otp_referee.game.game import Game
from otp_referee.game.setup import Options, Setup
from otp_referee.table.table import Table

HANDS = {
    "Ada": [Card("King", "character"), Card("Horse", "character")],
    "Ben": [Card("Sword", "thing"), Card("Wolf", "character")],
    "Cleo": [Card("Fairy", "character", interrupt=True), Card("Forest", "place")],
}


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_DATA", str(tmp_path / "data"))


@pytest.fixture
def start():
    """A table where Ada tells first, with a deck stacked to give `HANDS`."""

    def start(settings=None, path=None, box=None, **options):
        def setup(cards):
            deck = Deck(tuple(cards), ("They all lived happily ever after.",) * 6)
            return Setup("en", tuple(HANDS), deck, Options(hand_size=2, **options), 1, ("Ada",))

        cards = [Card(f"Spare {number}", "thing") for number in range(12)]
        for player, hand in Game(setup(cards)).state.hands.items():
            for spare, card in zip(hand, HANDS[player], strict=True):
                cards[cards.index(spare)] = card
        return Table.start(setup(cards), settings, path=path, box=box)

    return start
