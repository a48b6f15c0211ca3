"""What the referee makes of one sentence. The field names are those of `watch --json`."""

from dataclasses import asdict, dataclass
from html import escape
from typing import Any

from otp_referee.cards.card import Category
from otp_referee.referee.challenges.challenge import Challenge


@dataclass(frozen=True)
class Mention:
    """An element that the sentence says. `span` is a pair of character offsets into its text."""

    card: str
    category: Category
    span: tuple[int, int]
    via: str
    confidence: float
    importance: float
    important: bool
    reason: str


@dataclass(frozen=True)
class Suggestion:
    """A move that is open to a player: "play" or "interrupt"."""

    player: str
    move: str
    card: str
    reason: str


@dataclass(frozen=True)
class Verdict:
    """`aside` marks table talk, which establishes nothing and pays for no card."""

    index: int
    speaker: str | None
    start: float | None
    end: float | None
    text: str
    mentions: tuple[Mention, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    aside: bool = False

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _repr_html_(self) -> str:
        """For Jupyter: the sentence with its elements in colour, then the reasons."""
        marked, position = "", 0
        for mention in sorted(self.mentions, key=lambda mention: mention.span):
            start, end = mention.span
            if start >= position:
                style = f"border-bottom:3px solid {mention.category.colour};font-weight:bold"
                marked += escape(self.text[position:start])
                marked += f'<span style="{style}">{escape(self.text[start:end])}</span>'
                position = end
        reasons = [m.reason for m in self.mentions]
        reasons += [s.reason for s in self.suggestions] + [c.reason for c in self.challenges]
        items = "".join(f"<li>{escape(reason)}</li>" for reason in reasons)
        return f"<div><p>{marked}{escape(self.text[position:])}</p><ul>{items}</ul></div>"
