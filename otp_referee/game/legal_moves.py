"""The moves that are open to a player: loop over them, count them, or test one with `in`."""

from collections.abc import Iterator
from dataclasses import dataclass

from otp_referee.cards.card import Card, Category
from otp_referee.game import moves
from otp_referee.game.grounds import Ground
from otp_referee.game.legality import refusal
from otp_referee.game.state import State

# In a list of moves, these stand for whichever card of their own box a player may hold.
UNSEEN_CARD = Card("unseen", Category.THING)
UNSEEN_ENDING = "unseen"


@dataclass(frozen=True)
class LegalMoves:
    """With no `player`, only the moves of the table as a whole. A listed `Tell` has no text.

    Corrections and changes of seat are not listed, but can be tested.
    """

    state: State
    player: str | None

    def __iter__(self) -> Iterator[moves.Move]:
        return (move for move in self._candidates() if not refusal(self.state, move))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, move: moves.Move) -> bool:
        mine = isinstance(move, moves.TableMove) or getattr(move, "player", "") == self.player
        return mine and not refusal(self.state, move)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(move.kind for move in self))

    def _candidates(self) -> Iterator[moves.Move]:
        state, player = self.state, self.player
        if player:
            yield from (moves.Tell(player), moves.Pass(player), moves.SendBack(player))
            yield from (moves.Vote(player, True), moves.Vote(player, False))
            for card in dict.fromkeys(state.hands[player]):
                yield moves.Play(player, card or UNSEEN_CARD)
                yield moves.Interrupt(player, card or UNSEEN_CARD, "element")
                yield moves.Interrupt(player, card or UNSEEN_CARD, "category")
                yield moves.Discard(player, card)
            for ground in Ground:
                yield moves.Challenge(player, ground)
            for ending in dict.fromkeys(state.endings[player] or (state.shared_ending,)):
                yield moves.End(player, ending or UNSEEN_ENDING)
        yield from (moves.Appeal(), moves.CloseVote())
        for index, sentence in enumerate(state.tale):
            yield moves.Restore(index) if sentence.struck else moves.Strike(index)
