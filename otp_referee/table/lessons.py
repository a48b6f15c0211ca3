"""What a vote could teach the referee. It learns nothing until the table agrees."""

from collections.abc import Iterable
from dataclasses import dataclass

from otp_referee.cards.card import LONGEST_NAME, Card
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.state import State

_SENTENCES_SHOWN = 3


@dataclass(frozen=True)
class Lesson:
    """`words` always count for the card, or never do."""

    card: Card
    words: str
    counts: bool


@dataclass(frozen=True)
class Offer:
    """`lesson.words` is a guess, and may be empty. The table picks its own out of `text`."""

    lesson: Lesson
    text: str


def offer(before: State, events: Iterable[Event]) -> Offer | None:
    """If these events end a vote that overruled the referee about what says a card."""
    dispute = before.dispute
    count = next((event for event in events if event.kind is Happened.COUNTED), None)
    if not (count and dispute and isinstance(dispute.claim, moves.Play | moves.Interrupt)):
        return None
    ruling = dispute.ruling
    if not (ruling and ruling.teachable) or ruling.upheld == count.upheld:
        return None
    if ruling.span and ruling.sentence is not None:
        text = before.tale[ruling.sentence].text
        words = text[slice(*ruling.span)]
    else:
        text = " ".join(before.tale[n].text for n in dispute.sentences[-_SENTENCES_SHOWN:])
        words = ""
    guess = words if len(words) <= LONGEST_NAME else ""
    return Offer(Lesson(dispute.claim.card, guess, not ruling.upheld), text)
