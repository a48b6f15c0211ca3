"""What one player may see. It is built from what is public, so a new secret stays secret."""

from dataclasses import dataclass

from otp_referee.cards.card import Card
from otp_referee.game.legal_moves import LegalMoves
from otp_referee.game.setup import Options
from otp_referee.game.state import Dispute, Laid, Sentence, State


@dataclass(frozen=True)
class Seat:
    player: str
    cards: int


@dataclass(frozen=True)
class View:
    """With no `player`, what a screen in the middle of the table may show.

    `can` holds the kinds of move that are open to that player, and to the table as a whole.
    """

    player: str | None
    hand: tuple[Card, ...]
    endings: tuple[str, ...]
    can: tuple[str, ...]
    lang: str
    options: Options
    own_box: bool
    seats: tuple[Seat, ...]
    teller: str
    shared_ending: str | None
    tale: tuple[Sentence, ...]
    open_sentences: tuple[int, ...]
    line: tuple[Laid, ...]
    just_played: Laid | None
    questioned: Laid | None
    may_discard: str | None
    dispute: Dispute | None
    winner: str | None
    closing: str | None


def view(state: State, player: str | None) -> View:
    return View(
        player=player,
        hand=tuple(filter(None, state.hands[player])) if player else (),
        endings=tuple(filter(None, state.endings[player])) if player else (),
        can=LegalMoves(state, player).kinds,
        lang=state.setup.lang,
        options=state.setup.options,
        own_box=state.setup.deck is None,
        seats=tuple(Seat(name, len(state.hands[name])) for name in state.players),
        teller=state.teller,
        shared_ending=state.shared_ending,
        tale=state.tale,
        open_sentences=state.open_sentences,
        line=state.line,
        just_played=state.just_played,
        questioned=state.questioned,
        may_discard=state.may_discard,
        dispute=state.dispute,
        winner=state.winner,
        closing=state.closing,
    )
