"""What the referee makes of one line of a followed game. The fields are those of `watch --json`."""

from dataclasses import asdict, dataclass
from typing import Any

from otp_referee.game.moves import Rule
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.referee.verdict import Verdict


@dataclass(frozen=True)
class CalledMove:
    """`move` is play, interrupt, pass, challenge or ending. It rests on the index `sentence`."""

    player: str | None
    move: str
    card: str | None
    sentence: int | None
    ruling: Ruling
    reason: str


@dataclass(frozen=True)
class Answer:
    """To "Referee, does that count for Wolf?"."""

    card: str
    sentence: int | None
    ruling: Ruling
    reason: str


@dataclass(frozen=True)
class Followed:
    """`disagreement` says that the line shows the table going on against a ruling."""

    verdict: Verdict
    teller: str | None
    moves: tuple[CalledMove, ...] = ()
    answer: Answer | None = None
    disagreement: str | None = None

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        return {**fields.pop("verdict"), **fields}


def ruling_of(rule: Rule) -> Ruling:
    return Ruling.VOTE if rule.close else Ruling.YES if rule.upheld else Ruling.NO
