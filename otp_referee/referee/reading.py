"""What the heads make of one sentence, read after the tale so far."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from otp_referee.base.text import Span
from otp_referee.nlp import head
from otp_referee.nlp.reader import Tokens
from otp_referee.nlp.shape import Floats
from otp_referee.nlp.window import Seen

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@dataclass(frozen=True)
class Reading:
    """Should the sentence be a contradiction, `word` is at fault, and it goes `against` that index.

    `pointing` is the chance that `against` is the right one. `looking_back` is what the reader's
    attention adds to the head's suspicion. `newcomers` has, for each token, the logit that it
    brings someone new into the tale.
    """

    text: str
    tokens: int
    logits: dict[str, float]
    newcomers: Floats
    word: Span | None = None
    against: int | None = None
    pointing: float = 0.0
    looking_back: float = 0.0

    def chance(self, output: str) -> float:
        return head.weigh(output, {"head": self.logits[output], "looking back": self.looking_back})


def make_out(text: str, tokens: Tokens, seen: Seen, earlier: Mapping[int, Reading]) -> Reading:
    """`earlier` holds the sentences that were in sight."""
    logits, salience = head.read("contradiction", seen.states)
    for name in ("faults", "memorable", "thread", "talk"):
        logits |= head.read(name, seen.states).logits
    alone = text, len(tokens.numbers), logits, head.read_by_token("newcomer", seen.states)
    if not earlier:
        return Reading(*alone)
    memorable = [reading.logits["memorable"] for reading in earlier.values()]
    chances, back = head.point(head.pointer_clues(seen.gaze, salience, memorable))
    against = list(earlier)[chances.argmax()]
    word = _word_at(text, tokens.spans[salience.argmax()])
    return Reading(*alone, word, against, float(chances.max()), back)


def _word_at(text: str, token: Span) -> Span | None:
    """None for punctuation: the sentence was then only found wrong as a whole."""
    spans = (word.span() for word in _WORD.finditer(text))
    return next((span for span in spans if span[0] < token[1] and token[0] < span[1]), None)
