"""Whatever is tried, legal or not, the game stays whole."""

from collections import Counter
from dataclasses import asdict

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from otp_referee.cards.card import Card, Category, Deck
from otp_referee.game import moves
from otp_referee.game.game import Game
from otp_referee.game.grounds import Ground
from otp_referee.game.legality import IllegalMove
from otp_referee.game.setup import Options, Setup

PLAYERS = tuple("ABCDEFGH")
CARDS = tuple(Card(f"card{n:02}", list(Category)[n % 3], n % 2 == 0) for n in range(34))
ENDINGS = tuple(f"ending{n:02}" for n in range(17))

players, cards = st.sampled_from((*PLAYERS[:4], "nobody")), st.sampled_from(CARDS)
any_move = st.one_of(
    st.builds(moves.Tell, players),
    st.builds(moves.Play, players, cards),
    st.builds(moves.Interrupt, players, cards, st.sampled_from([None, "element", "category"])),
    st.builds(moves.Challenge, players, st.sampled_from([*Ground, "boredom"])),
    st.builds(moves.End, players, st.sampled_from(ENDINGS)),
    st.builds(moves.Discard, players, st.none() | cards),
    st.builds(moves.Vote, players, st.booleans()),
    st.builds(moves.Pass, players),
    st.builds(moves.SendBack, players),
    st.builds(moves.Strike, st.integers(-1, 5)),
    st.builds(moves.Restore, st.integers(-1, 5)),
    st.builds(moves.Correct, st.integers(-1, 5), st.just("Other words.")),
    st.builds(moves.Join, players),
    st.builds(moves.Leave, players),
    st.builds(moves.Rename, players, players),
    st.builds(moves.Appeal, st.integers(1, 4)),
    st.sampled_from([moves.Appeal(), moves.CloseVote()]),
)
options = st.builds(
    Options,
    hand_size=st.integers(1, 3),
    interruptions=st.sampled_from([True, True, False]),
    endings=st.sampled_from(["one", "two", "shared"]),
    gentle=st.sampled_from([(), ("A",)]),
    votes=st.sampled_from(["close", "always", "never"]),
)


@seed(6)
class RandomPlay(RuleBasedStateMachine):
    @initialize(seats=st.integers(2, 8), options=options, shuffle=st.integers(0, 99))
    def deal(self, seats, options, shuffle):
        # Barely enough cards, so that the piles run out.
        deck = Deck(CARDS[: seats * (options.hand_size + 1) + 2], ENDINGS[: 2 * seats + 1])
        self.game = Game(Setup("en", PLAYERS[:seats], deck, options, shuffle))

    def awaits_ruling(self):
        return self.game.state.dispute and not self.game.state.dispute.ruling

    @rule(random=st.randoms(use_true_random=True), count=st.integers(1, 6))
    def make_legal_moves(self, random, count):
        for _ in range(count):
            legal = [m for p in self.game.state.players for m in self.game.legal_moves(p)]
            legal += [moves.Appeal(each.number) for each in self.game.state.open_appeals]
            if self.awaits_ruling():
                legal.append(moves.Rule(random.random() < 0.7, close=random.random() < 0.3))
            if legal:
                kind = random.choice(sorted({move.kind for move in legal}))
                self.game.push(random.choice([move for move in legal if move.kind == kind]))

    @rule(move=any_move)
    def try_any_move(self, move):
        before = self.game.state
        if move in self.game.legal_moves(getattr(move, "player", None)):
            self.game.push(move)
        else:
            with pytest.raises(IllegalMove, match=r"\(R\d+\)"):
                self.game.push(move)
            assert self.game.state is before

    @precondition(lambda self: self.game.history)
    @rule()
    def take_back(self):
        self.game.pop()

    @invariant()
    def every_card_is_in_exactly_one_place(self):
        state, deck = self.game.state, self.game.setup.deck
        story = [*state.story_pile.cards, *state.story_pile.discards]
        story += [laid.card for laid in state.line]
        story += [card for hand in state.hands.values() for card in hand]
        assert Counter(story) == Counter(deck.cards)
        endings = [*state.ending_pile.cards, *state.ending_pile.discards]
        endings += filter(None, (state.shared_ending, state.closing))
        endings += [ending for held in state.endings.values() for ending in held]
        assert Counter(endings) == Counter(deck.endings)

    @invariant()
    def there_is_one_storyteller(self):
        state = self.game.state
        tellers = [p for p in state.hands if moves.Pass(p) in self.game.legal_moves(p)]
        assert tellers == ([] if state.winner or state.dispute else [state.teller])

    @invariant()
    def no_view_holds_another_s_cards(self):
        state = self.game.state
        claim = state.dispute.claim if state.dispute else None
        on_the_table = (getattr(claim, "card", None), getattr(claim, "ending", None))
        for viewer in (None, *state.hands):
            seen = str(asdict(self.game.view(viewer)))
            hidden = [*state.story_pile.cards, *state.ending_pile.cards]
            for player in set(state.hands) - {viewer}:
                hidden += [*state.hands[player], *state.endings[player]]
            names = [getattr(card, "name", card) for card in hidden if card not in on_the_table]
            assert not [name for name in names if name in seen]

    def teardown(self):
        if hasattr(self, "game"):
            again = Game(self.game.setup)
            for made in self.game.history:
                assert again.push(made.move) == made.events
            assert again.state == self.game.state


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(
    max_examples=60, stateful_step_count=40, deadline=None, database=None
)
