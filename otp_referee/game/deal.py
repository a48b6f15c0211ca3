"""The deal (R4) and the choice of the first Storyteller (R5, R6)."""

from otp_referee.cards.card import Card, Deck, bare_name
from otp_referee.game.events import Event, Happened
from otp_referee.game.piles import Pile
from otp_referee.game.setup import Setup
from otp_referee.game.state import State


def deal(setup: Setup) -> tuple[State, list[Event]]:
    deck = setup.deck or Deck(())
    story = Pile(f"{setup.seed}/story", discards=deck.cards).shuffled()
    closings = Pile(f"{setup.seed}/endings", discards=deck.endings).shuffled()
    hands: dict[str, tuple[Card | None, ...]] = {}
    endings: dict[str, tuple[str | None, ...]] = {}
    for player in setup.players:
        if setup.deck:
            hands[player], story = story.draw(setup.hand_size)
            endings[player], closings = closings.draw(setup.options.endings_each)
        else:
            hands[player] = (None,) * setup.hand_size
            endings[player] = (None,) * setup.options.endings_each
    events = [Event(Happened.DEALT, count=setup.hand_size)]

    shared = None
    if setup.deck and setup.options.endings == "shared":
        (shared,), closings = closings.draw(1)
        events.append(Event(Happened.SHARED_ENDING, text=shared))

    starters = setup.starters or setup.players
    teller = starters[0]
    if setup.deck and len(starters) > 1:
        drawn, story = story.draw(len(starters))
        story = story.discard(*drawn)
        cut = dict(zip(starters, drawn, strict=True))
        events += [Event(Happened.CUT, player, card) for player, card in cut.items()]
        teller = min(cut, key=lambda player: bare_name(cut[player].name).replace(" ", ""))
    events.append(Event(Happened.TURN, teller))
    return State(
        setup, teller, hands, endings, story, closings, shared, setup.options.gentle
    ), events
