"""Events in words, the same for the terminal, the page and the replay."""

from otp_referee.base.messages import say
from otp_referee.game.events import Event, Happened


def narrate(event: Event, lang: str) -> str:
    """One line of plain text. It holds players' own words: escape it for wherever it goes."""
    key, text = event.kind.value, event.text
    side = "yes" if event.upheld else "no"
    match event.kind:
        case Happened.CLAIMED:
            key = f"claimed.{event.claim}"
            if event.claim == "challenge":
                text = say(lang, f"language.ground.{text}")
        case Happened.RULED:
            key = f"ruled.{'close_' * event.close}{side}"
        case Happened.VOTED:
            key = f"voted.{side}"
        case Happened.COUNTED:
            tie = event.tally is not None and event.tally[0] == event.tally[1]
            key = f"counted.{'tie_' * tie}{side}"
        case Happened.DREW | Happened.DEALT | Happened.RECOUNTED:
            key += ".one" if event.count == 1 else ".many"
    ayes, noes = event.tally or (0, 0)
    return say(
        lang,
        f"table.event.{key}",
        player=event.player,
        card=event.card.name if event.card else "",
        category=say(lang, f"language.category.{event.card.category}") if event.card else "",
        text=text,
        count=event.count,
        number=(event.sentence or 0) + 1,
        voters=", ".join(event.voters),
        ayes=ayes,
        noes=noes,
    )
