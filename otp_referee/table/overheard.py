"""A call at a table that the referee runs: which move it is, and whether to ask first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz

from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold
from otp_referee.game import moves
from otp_referee.game.legality import refusal
from otp_referee.game.state import State
from otp_referee.referee.talk.set_phrases import Call
from otp_referee.referee.talk.talk import Scene, Talk
from otp_referee.table.news import News
from otp_referee.table.storybook import SAME_ENDING

SURE = 0.9
Called = moves.Play | moves.Interrupt | moves.Challenge | moves.End | moves.Pass


@dataclass(frozen=True)
class Query:
    """A move that may have been called. It is made only if its player says so."""

    move: Called
    question: str


@dataclass(frozen=True)
class Pending:
    """What the last call left open, at that `moment` and that `length` of the tale."""

    moment: int = 0
    length: int = 0
    queries: tuple[Query, ...] = ()
    answer: News | None = None


def scene(state: State) -> Scene:
    hands = {player: list(filter(None, hand)) for player, hand in state.hands.items()}
    return Scene(state.teller, hands if state.setup.deck else {}, [e.card for e in state.line])


def possible_moves(state: State, talk: Talk, pause: float | None) -> list[Called]:
    """One for each player who could have made the call: a microphone hears everyone."""
    return [move for move in _readings(state, talk, pause) if not refusal(state, move)]


def is_safe(
    state: State, talk: Talk, move: Called, foresee: Callable[[moves.Interrupt], moves.Rule]
) -> bool:
    """Whether to make the move unasked. Nobody forfeits a card on words that may not be theirs."""
    if isinstance(move, moves.End) and state.setup.deck and _is_read_out(move.ending, talk):
        return True
    if talk.confidence < SURE or (isinstance(move, moves.End) and not talk.aside):
        return False
    return not isinstance(move, moves.Interrupt) or foresee(move).upheld


def query(move: Called, lang: str) -> Query:
    card = move.card.name if isinstance(move, moves.Play | moves.Interrupt) else ""
    ground = say(lang, f"language.ground.{move.ground}") if move.kind == "challenge" else ""
    ending = quote(move.ending, lang) if isinstance(move, moves.End) else ""
    fields = {"card": card, "ground": ground, "ending": ending}
    return Query(move, say(lang, f"table.query.{move.kind}", **fields))


def _readings(state: State, talk: Talk, pause: float | None) -> Iterator[Called]:
    teller, is_dealt = state.teller, bool(state.setup.deck)
    listeners = [player for player in state.players if player != teller]
    if talk.call in (Call.PLAY, Call.INTERRUPT) and talk.card:
        # Dealt hands show whose card it is. With real cards, only the wording does.
        if is_dealt or talk.call is Call.PLAY:
            yield moves.Play(teller, talk.card)
        if (is_dealt and talk.card not in state.hands[teller]) or talk.call is Call.INTERRUPT:
            yield from (moves.Interrupt(player, talk.card) for player in listeners)
    elif talk.call is Call.CHALLENGE and talk.ground:
        yield from (moves.Challenge(player, talk.ground.value, pause) for player in listeners)
    elif talk.call is Call.PASS:
        yield moves.Pass(teller)
    elif talk.call is Call.ENDING and is_dealt:
        held = list(filter(None, (*state.endings[teller], state.shared_ending)))
        read = [ending for ending in held if _is_read_out(ending, talk)]
        yield from (moves.End(teller, ending) for ending in read or (held if talk.aside else ()))
    elif talk.call is Call.ENDING and talk.ending:
        yield moves.End(teller, talk.ending)


def _is_read_out(ending: str, talk: Talk) -> bool:
    return fuzz.ratio(fold(ending), fold(talk.ending or "")) >= SAME_ENDING
