"""Which moves the rules allow, and which rule forbids the others."""

from typing import NamedTuple

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt
from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.grounds import Ground
from otp_referee.game.setup import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS, name_fault
from otp_referee.game.state import Dispute, State

MOST_RECOUNTED = 30


class IllegalMove(RefereeError):
    """A move that changed nothing. `rule` is the number of the rule that it breaks."""

    def __init__(self, message: str, rule: int) -> None:
        super().__init__(message)
        self.rule = rule


class Refusal(NamedTuple):
    rule: int
    key: str


def illegal(state: State, move: moves.Move, refused: Refusal) -> IllegalMove:
    """The refusal in the game's language."""
    card, player = getattr(move, "card", None), getattr(move, "player", "")
    cause = say(
        state.setup.lang,
        f"game.illegal.{refused.key}",
        player=excerpt(player),
        name=excerpt(getattr(move, "name", player)),
        teller=state.teller,
        card=card.name if card else "?",
        letters=LONGEST_NAME,
        seats=MOST_PLAYERS,
        cards=MOST_RECOUNTED,
    )
    return IllegalMove(f"{cause} (R{refused.rule})", refused.rule)


def refusal(state: State, move: moves.Move) -> Refusal | None:
    """Why `move` cannot be made now, or None if it can."""
    return impossibility(state, move) or _lateness(state, move)


def _lateness(state: State, move: moves.Move) -> Refusal | None:
    """The table has voted, or the tale has moved on."""
    match move:
        case moves.Appeal():
            numbers = [each.number for each in state.open_appeals]
            if not numbers or move.ruling not in (None, *numbers):
                return Refusal(21, "no_appeal")
        case moves.Interrupt() if move.by != "element" and state.opens_category(move.card):
            pass
        case moves.Play() | moves.Interrupt() if not state.sentences_for(move):
            return Refusal(21, "card_voted_down")
        case moves.Challenge() if move.ground != Ground.SILENCE and not state.sentences_for(move):
            return Refusal(21, "challenge_voted_down")
    return None


def impossibility(state: State, move: moves.Move) -> Refusal | None:
    """As `refusal`, for a saved move: it stands even if today it would come too late."""
    if isinstance(move, moves.TaleChange):
        return _tale_change(state, move)
    match move:
        case moves.Appeal():
            numbers = [each.number for each in state.appealable]
            allowed = bool(numbers) and move.ruling in (None, *numbers)
            return _busy(state) if allowed else Refusal(21, "no_appeal")
        case _ if state.winner and not isinstance(move, moves.Rename):
            return Refusal(22, "over")
        case moves.Join():
            return _busy(state) or _join(state, move.player)
        case moves.Rule():
            return _rule(state, move)
        case moves.CloseVote():
            return None if state.dispute and state.dispute.voters else Refusal(21, "no_vote")
        case _ if move.player not in state.hands:
            return Refusal(4, "stranger")
        case moves.Vote():
            return _vote(state.dispute, move.player)
    if isinstance(move, moves.SeatChange):
        return _busy(state) or _seat_change(state, move)
    if state.dispute and (held_up := _during(state.dispute, move)):
        return held_up
    match move:
        case moves.Discard():
            if state.may_discard != move.player:
                return Refusal(10, "no_discard")
            return _unheld(state, move.player, move.card, 10)
        case moves.Interrupt():
            return _interrupt(state, move)
        case moves.Challenge():
            return _challenge(state, move)
        case moves.SendBack():
            others = state.questioned and state.questioned.player != move.player
            return None if others else Refusal(17, "no_send_back")
        case moves.End() if not state.setup.deck:
            # People who hold real cards need not have recorded them all, nor every turn.
            return None
        case _ if move.player != state.teller:
            return Refusal({"pass": 10, "end": 22}.get(move.kind, 7), "not_teller")
        case moves.Play():
            return _play(state, move)
        case moves.End():
            return _end(state, move)
    return None


def _during(dispute: Dispute, move: moves.PlayerMove) -> Refusal | None:
    if isinstance(dispute.claim, moves.End):
        return Refusal(22, "ending_down")
    if isinstance(dispute.claim, moves.Interrupt) and isinstance(move, moves.Interrupt):
        return Refusal(15, "second")
    if dispute.voters:
        return Refusal(21, "voting")
    # A Storyteller need not hold their breath while the referee thinks.
    return None if isinstance(move, moves.Tell) else Refusal(21, "deliberating")


def _unheld(state: State, player: str, card: Card | None, rule: int) -> Refusal | None:
    hand = state.hands[player]
    if not hand:
        return Refusal(rule, "empty_hand")
    return None if None in hand or card in hand else Refusal(rule, "not_held")


def _play(state: State, move: moves.Play) -> Refusal | None:
    if unheld := _unheld(state, move.player, move.card, 7):
        return unheld
    if state.unpaid_sentences:
        return None
    return Refusal(8, "sentence_paid") if state.just_played else Refusal(7, "nothing_said")


def _interrupt(state: State, move: moves.Interrupt) -> Refusal | None:
    if not state.setup.options.interruptions:
        return Refusal(11, "no_interruptions")
    if move.player == state.teller:
        return Refusal(11, "own_tale")
    if unheld := _unheld(state, move.player, move.card, 11):
        return unheld
    if move.by != "element" and state.opens_category(move.card):
        return None
    if move.by == "category":
        return Refusal(12, "category_closed" if move.card.interrupt else "plain_card")
    if state.open_sentences:
        return None
    last = state.line[-1] if state.line else None
    if last and last.interrupting and last.player == state.teller:
        on_the_card = move.card.interrupt and move.card.category == last.card.category
        return Refusal(12, "on_interruption") if on_the_card else Refusal(15, "second")
    return Refusal(20, "nothing_open")


def _challenge(state: State, move: moves.Challenge) -> Refusal | None:
    if move.player == state.teller:
        return Refusal(16, "own_tale")
    if move.ground not in tuple(Ground):
        return Refusal(16, "bad_ground")
    if move.ground != Ground.SILENCE and not state.open_sentences:
        return Refusal(20, "nothing_open")
    if move.against is not None and (
        move.ground != Ground.CONTRADICTION
        or not 0 <= move.against < state.open_sentences[-1]
        or state.tale[move.against].struck
    ):
        return Refusal(16, "not_earlier")
    return None


def _end(state: State, move: moves.End) -> Refusal | None:
    if state.hands[move.player]:
        return Refusal(22, "cards_left")
    held = (*state.endings[move.player], state.shared_ending)
    return None if move.ending in held else Refusal(3, "not_your_ending")


def _vote(dispute: Dispute | None, player: str) -> Refusal | None:
    if not dispute or not dispute.voters:
        return Refusal(21, "no_vote")
    if player not in dispute.voters:
        return Refusal(21, "involved")
    return None if player in dispute.awaited else Refusal(21, "voted")


def _rule(state: State, ruling: moves.Rule) -> Refusal | None:
    dispute = state.dispute
    if not dispute or dispute.ruling:
        return Refusal(21, "no_dispute")
    if ruling.against is not None and not 0 <= ruling.against < len(state.tale):
        return Refusal(7, "no_sentence")
    return None if ruling.sentence in (None, *dispute.sentences) else Refusal(20, "closed")


def _busy(state: State) -> Refusal | None:
    if not state.dispute:
        return None
    return Refusal(21, "voting" if state.dispute.voters else "deliberating")


def _tale_change(state: State, move: moves.TaleChange) -> Refusal | None:
    if not 0 <= move.sentence < len(state.tale):
        return Refusal(7, "no_sentence")
    if state.tale[move.sentence].struck != isinstance(move, moves.Restore):
        return Refusal(7, "struck" if state.tale[move.sentence].struck else "not_struck")
    return _busy(state)


def _join(state: State, player: str) -> Refusal | None:
    if len(state.hands) >= MOST_PLAYERS:
        return Refusal(4, "full")
    if fault := name_fault(player, state.hands):
        return Refusal(4, fault)
    cards, endings = (len(p.cards) + len(p.discards) for p in (state.story_pile, state.ending_pile))
    short = cards < state.late_hand or endings < state.setup.options.endings_each
    return Refusal(4, "nothing_to_deal") if state.setup.deck and short else None


def _seat_change(state: State, move: moves.SeatChange) -> Refusal | None:
    match move:
        case moves.Leave() if len(state.hands) <= FEWEST_PLAYERS:
            return Refusal(4, "too_few")
        case moves.Rename() if fault := name_fault(move.name, set(state.hands) - {move.player}):
            return Refusal(4, fault)
        case moves.Recount() | moves.HandOver() if state.setup.deck:
            return Refusal(4, "dealt_cards")
        case moves.Recount() if not 0 <= move.cards <= MOST_RECOUNTED:
            return Refusal(4, "bad_count")
    return None
