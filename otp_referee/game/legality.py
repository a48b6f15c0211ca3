"""Which moves the rules allow, and which rule forbids the others."""

from typing import NamedTuple

from otp_referee.base.errors import RefereeError
from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.state import Dispute, State


class IllegalMove(RefereeError):
    """A move that changed nothing. `rule` is the number of the rule that it breaks."""

    def __init__(self, message: str, rule: int) -> None:
        super().__init__(message)
        self.rule = rule


class Refusal(NamedTuple):
    rule: int
    key: str


def refusal(state: State, move: moves.Move) -> Refusal | None:
    """Why `move` cannot be made now, or None if it can."""
    match move:
        case moves.Appeal():
            return None if state.before_ruling else Refusal(21, "no_appeal")
        case moves.Strike():
            return _strike(state, move.sentence)
        case _ if state.winner:
            return Refusal(22, "over")
        case moves.Rule():
            return _rule(state.dispute, move)
        case moves.CloseVote():
            return None if state.dispute and state.dispute.voters else Refusal(21, "no_vote")
        case _ if move.player not in state.hands:
            return Refusal(4, "stranger")
        case moves.Vote():
            return _vote(state.dispute, move.player)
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
            allowed = state.questioned and state.questioned.player != move.player
            return None if allowed else Refusal(17, "no_send_back")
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
    if move.ground not in moves.GROUNDS:
        return Refusal(16, "bad_ground")
    if move.ground != "silence" and not state.open_sentences:
        return Refusal(20, "nothing_open")
    return None


def _end(state: State, move: moves.End) -> Refusal | None:
    if state.hands[move.player]:
        return Refusal(22, "cards_left")
    held = (*state.endings[move.player], state.shared_ending)
    return None if not state.setup.deck or move.ending in held else Refusal(3, "not_your_ending")


def _vote(dispute: Dispute | None, player: str) -> Refusal | None:
    if not dispute or not dispute.voters:
        return Refusal(21, "no_vote")
    if player not in dispute.voters:
        return Refusal(21, "involved")
    return None if player in dispute.awaited else Refusal(21, "voted")


def _rule(dispute: Dispute | None, ruling: moves.Rule) -> Refusal | None:
    if not dispute or dispute.ruling:
        return Refusal(21, "no_dispute")
    return None if ruling.sentence in (None, *dispute.sentences) else Refusal(20, "closed")


def _strike(state: State, index: int) -> Refusal | None:
    if not 0 <= index < len(state.tale) or state.tale[index].struck:
        return Refusal(7, "no_sentence")
    if state.dispute:
        return Refusal(21, "voting" if state.dispute.voters else "deliberating")
    if any(laid.sentence == index for laid in state.line):
        return Refusal(7, "sentence_has_card")
    return None
