"""The challenges that the referee would raise, and that a player could still make."""

from collections.abc import Mapping
from dataclasses import dataclass

from otp_referee.game.grounds import Ground
from otp_referee.game.moves import Challenge
from otp_referee.game.state import State, subject
from otp_referee.table.entries import Heard

# How many sentences a challenge looks back over, and a card is tried on.
LOOK_BACK = 6


@dataclass(frozen=True)
class Remark:
    sentence: int
    ground: Ground
    confidence: float
    reason: str


def remarks(state: State, heard: Mapping[int, Heard]) -> list[Remark]:
    """None that the table has voted down, or that goes against a sentence since struck."""
    return [
        Remark(index, each.kind, each.confidence, each.reason)
        for index in state.open_sentences[-LOOK_BACK:]
        if index in heard
        for each in heard[index].challenges
        if index >= state.voted_down.get(subject(Challenge("", each.kind)), 0)
        and not (each.against in range(index) and state.tale[each.against or 0].struck)
    ]
