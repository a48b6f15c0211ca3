"""What a screen says of the latest move: first what came of it and what it cost, then why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from otp_referee.base.messages import say
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.state import APPEAL_SENTENCES, State
from otp_referee.table.event_words import narrate

_OPENERS = {
    *(Happened.DEALT, Happened.CLAIMED, Happened.APPEALED, Happened.INTERRUPTED_BY_CATEGORY),
    *(Happened.PASSED, Happened.STRUCK, Happened.RESTORED, Happened.CORRECTED),
    *(Happened.JOINED, Happened.LEFT, Happened.RENAMED, Happened.RECOUNTED),
    Happened.HANDED_OVER,
}
_ON_THE_WAY = {
    *(Happened.CLAIMED, Happened.APPEALED, Happened.RULED, Happened.COUNTED, Happened.CUT),
    *(Happened.TOLD, Happened.VOTED, Happened.VOTE_OPENED),
}


@dataclass(frozen=True)
class News:
    """`upheld` is set once a claim is settled. `why` is the vote, if any, else the ruling."""

    outcome: str
    why: str = ""
    upheld: bool | None = None


@dataclass(frozen=True)
class Exhibit:
    """Words that the voters need in sight."""

    label: str
    text: str


def news(state: State, events: Sequence[Event], taken_back: Sequence[Event]) -> News | None:
    """None once the tale has moved on."""
    lang = state.setup.lang
    if taken_back:
        return News(say(lang, "table.undone", text=narrate(taken_back[0], lang)))
    if dispute := state.dispute:
        ruled = narrate(ruling_event(dispute.ruling), lang) if dispute.ruling else ""
        claimed = narrate(dispute.event, lang)
        return News(
            say(lang, "table.on_appeal", text=claimed) if _appealed(events) else claimed, ruled
        )
    events = [event for event in events if event.kind is not Happened.TALKED]
    start = next((n for n in reversed(range(len(events))) if events[n].kind in _OPENERS), 0)
    latest = events[start:]
    effects = [n for n, event in enumerate(latest) if event.kind not in _ON_THE_WAY]
    if not effects or len(latest) - 1 - effects[-1] > APPEAL_SENTENCES:
        return None
    outcome = " ".join(narrate(latest[place], lang) for place in effects)
    decisions = [event for event in latest if event.kind in (Happened.RULED, Happened.COUNTED)]
    if decisions:
        # A phone needs the room for the tale, as soon as that goes on.
        why = "" if latest[-1].kind is Happened.TOLD else narrate(decisions[-1], lang)
        return News(outcome, why, decisions[-1].upheld)
    return News(outcome, " ".join(narrate(e, lang) for e in latest if e.kind is Happened.CUT))


def ruling_event(ruling: moves.Rule) -> Event:
    return Event(Happened.RULED, text=ruling.reason, upheld=ruling.upheld, close=ruling.close)


def exhibits(state: State) -> Iterator[Exhibit]:
    """What the vote under way is about."""
    dispute, lang = state.dispute, state.setup.lang
    if not (dispute and dispute.voters and dispute.ruling):
        return
    claim, ruling = dispute.claim, dispute.ruling
    if isinstance(claim, moves.End):
        yield Exhibit(say(lang, "table.exhibit.ending"), claim.ending)
    named = claim.against if isinstance(claim, moves.Challenge) else None
    shown = [("sentence", ruling.sentence), ("named", named)]
    if ruling.against != named:
        shown.append(("guessed", ruling.against))
    for key, index in shown:
        if index is not None:
            label = say(lang, f"table.exhibit.{key}", number=index + 1, player=claim.player)
            yield Exhibit(label, state.tale[index].text)


def _appealed(events: Sequence[Event]) -> bool:
    opener = next((event for event in reversed(events) if event.kind in _OPENERS), None)
    return opener is not None and opener.kind is Happened.APPEALED
