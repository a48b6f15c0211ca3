"""The last sentence in its context: one pass of the encoder serves the four spoken grounds."""

from dataclasses import dataclass
from functools import lru_cache

from otp_referee.nlp import encoder, head
from otp_referee.story.memory import Memory, Told

# The outputs of the head "spoken". Nonsense is what stays absurd in any genre.
OUTPUTS = ("stagnation", "listing", "absurdity", "nonsense")
_CONTEXT = 3

Logits = dict[str, float]


@dataclass(frozen=True)
class Hearing:
    """`logits` are the heads' outputs on the last sentence, and `before` on the one before."""

    memory: Memory
    logits: Logits
    before: Logits

    @property
    def told(self) -> Told:
        return self.memory.told[-1]


def in_context(memory: Memory, place: int) -> head.Question:
    earlier = memory.told[max(0, place - _CONTEXT) : place]
    return _read(" ".join(told.text for told in earlier), memory.told[place].text)


@lru_cache(maxsize=16)  # the coherence score reads the same pass right after the grounds
def _read(context: str, text: str) -> head.Question:
    return encoder.encode(context, text)


def listen_to(memory: Memory, place: int) -> Logits:
    question = in_context(memory, place)
    logits = dict(zip(OUTPUTS, map(float, head.read("spoken", question)), strict=True))
    return logits | {"clash": float(head.read("clash", question)[0])}


def style(told: Told) -> dict[str, float]:
    """Clues that every ground weighs: dialogue and long periods are seldom at fault."""
    length = told.parts_of_speech.total()
    return {"speech": told.speech, "length": min(length, 60) / 20, "very short": length < 6}
