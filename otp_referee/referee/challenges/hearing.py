"""The last sentence in its context: one pass of the encoder serves three grounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from otp_referee.nlp import encoder, head, threads
from otp_referee.story.memory import Memory, Told

# The outputs of the head "spoken". Nonsense is what stays absurd in any genre.
OUTPUTS = ("stagnation", "listing", "absurdity", "nonsense")
CONTEXT = 3  # sentences

Logits = dict[str, float]


@dataclass(frozen=True)
class Hearing:
    """`logits` are the heads' outputs on the last sentence, and `before` on the one before."""

    memory: Memory
    logits: Logits
    before: Logits
    two_before: Logits = field(default_factory=dict)

    @property
    def told(self) -> Told:
        return self.memory.told[-1]


def in_context(memory: Memory, place: int) -> head.Question:
    return last_in_context([told.text for told in memory.told[max(0, place - CONTEXT) : place + 1]])


def last_in_context(texts: Sequence[str]) -> head.Question:
    """It needs no memory, so it can be made before the sentence's turn."""
    return _pass(" ".join(texts[-CONTEXT - 1 : -1]), texts[-1])


@threads.shared(8)
def _pass(context: str, text: str) -> head.Question:
    return encoder.encode(context, text)


def listen_to(question: head.Question) -> Logits:
    return dict(zip(OUTPUTS, map(float, head.read("spoken", question)), strict=True))


def style(told: Told) -> dict[str, float]:
    """Clues that every ground weighs: dialogue and long periods are seldom at fault."""
    length = told.parts_of_speech.total()
    return {"speech": told.speech, "length": min(length, 60) / 20, "very short": length < 6}
