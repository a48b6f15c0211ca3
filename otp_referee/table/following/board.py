"""Where a followed game stands, as far as it has been heard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from otp_referee.base.messages import say
from otp_referee.base.text import fold
from otp_referee.cards.card import Card
from otp_referee.game.piles import Pile
from otp_referee.game.setup import Setup
from otp_referee.game.state import Laid, Sentence, State
from otp_referee.referee.talk.talk import Scene


@dataclass(frozen=True)
class Board:
    """Nobody sees the draws, so `hands` has only what is left of the hands that were given.

    `teller` is None while unknown. The other fields are those of the game's `State`.
    """

    lang: str
    teller: str | None
    hands: Mapping[str, Sequence[Card]]
    line: tuple[Laid, ...] = ()
    open_from: int = 0
    just_played: Laid | None = None

    @property
    def scene(self) -> Scene:
        return Scene(self.teller, self.hands, [laid.card for laid in self.line])

    @property
    def teller_name(self) -> str:
        return self.teller or say(self.lang, "following.teller")

    def player(self, speaker: str | None) -> str | None:
        """The speaker's name as it is already known."""
        known = filter(None, (*self.hands, self.teller))
        return next((name for name in known if speaker and fold(name) == fold(speaker)), speaker)

    def holder(self, card: Card) -> str | None:
        holders = [player for player, hand in self.hands.items() if card in hand]
        return self.teller if self.teller in holders else next(iter(holders), None)

    def turned_to(self, teller: str | None, index: int) -> "Board":
        return replace(self, teller=teller, open_from=index, just_played=None)

    def without(self, player: str | None, card: Card) -> "Board":
        if player is None or card not in (hand := list(self.hands.get(player, ()))):
            return self
        hand.remove(card)
        return replace(self, hands={**self.hands, player: hand})

    def with_card(self, laid: Laid) -> "Board":
        """A card that is called again was taken back the first time."""
        others = tuple(each for each in self.line if each.card != laid.card)
        board = replace(self.without(laid.player, laid.card), line=(*others, laid))
        if laid.interrupting or laid.sentence is None:
            return board
        return replace(board, just_played=laid, open_from=laid.sentence)

    def state(self, tale: Sequence[Sentence], players: Sequence[str]) -> State:
        """For the rules and the storybook, which take it for a game with people's own cards."""
        anyone = (say(self.lang, f"following.{key}") for key in ("teller", "listener"))
        return State(
            Setup(self.lang, tuple(anyone)),
            self.teller_name,
            hands=dict.fromkeys(players, (None,)),
            endings={},
            story_pile=Pile(""),
            ending_pile=Pile(""),
            tale=tuple(tale),
            line=self.line,
            open_from=self.open_from,
            just_played=self.just_played,
        )
