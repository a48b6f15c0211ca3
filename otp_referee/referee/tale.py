"""The one tale that a referee follows, and what the reader made of each sentence.

Sentences are read when a ruling first needs them, so a change costs only what follows it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.game.grounds import Ground
from otp_referee.nlp import prompts
from otp_referee.nlp.models import Models
from otp_referee.nlp.reader import Tokens
from otp_referee.nlp.shape import Floats
from otp_referee.nlp.window import Window
from otp_referee.referee.reading import Reading, make_out

# In tokens. A full window is cut back to the latest sentences and the most memorable others.
FULL, _CUT_TO, _LATEST = 1_500, 1_200, 500
_FADING = 0.004  # of a logit for each sentence of age, so that old facts make room at last
_FEWEST_LATEST = 6  # sentences that must be in sight, with no gap, before the next
_BATCH = 120  # tokens, when several sentences wait to be read


@dataclass(eq=False)
class Told:
    """`pause` is the silence before it. `faults` are the grounds that the referee was sure of."""

    index: int
    text: str
    in_tale: bool = True
    speaker: str | None = None
    pause: float | None = None
    end: float | None = None
    faults: frozenset[Ground] = frozenset()


class Tale:
    """Table talk and struck sentences keep their index, and the reader never sees them."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._told: list[Told] = []
        self._readings: dict[int, Reading] = {}
        # The states of the sentences in the window.
        self._states: dict[int, Floats] = {}
        self._window: Window | None = None
        self._unread = 0

    def __len__(self) -> int:
        return len(self._told)

    def __getitem__(self, index: int) -> Told:
        if not (isinstance(index, int) and 0 <= index < len(self._told)):
            raise RefereeError(tell("errors.no_sentence", index=index))
        return self._told[index]

    def __iter__(self) -> Iterator[Told]:
        return (told for told in self._told if told.in_tale)

    def before(self, index: int) -> Iterator[Told]:
        """The tale's sentences, backwards from there."""
        return (self._told[n] for n in reversed(range(index)) if self._told[n].in_tale)

    def add(self, text: str, *, in_tale: bool = True) -> Told:
        index = len(self._told)
        self._told.append(Told(index, text, in_tale))
        # A sentence that was only supposed, and is now told, has been read already.
        is_kept = in_tale and index == self._unread and index in self._states
        self._unread += is_kept and self._readings[index].text == text
        return self._told[-1]

    def change(self, index: int, text: str, *, in_tale: bool) -> None:
        told = self[index]
        told.text, told.in_tale, told.faults = text, in_tale, frozenset()
        self._unread = min(self._unread, index)

    def rewind(self, length: int) -> None:
        del self._told[length:]
        self._unread = min(self._unread, length)

    def reading(self, index: int) -> Reading:
        self.catch_up(index + 1)
        return self._readings[index]

    def is_read(self, index: int) -> bool:
        return index < self._unread

    def is_in_sight(self, index: int) -> bool:
        """Whether the reader has the sentence in its window, or has yet to read it."""
        return self[index].in_tale and (index >= self._unread or index in self._states)

    def states(self, index: int) -> Floats:
        """Those of a sentence that is in sight."""
        self.catch_up(index + 1)
        return self._states[index]

    def ask(self, index: int, questions: Sequence[str]) -> list[Floats]:
        """The states of questions on a sentence that is in sight."""
        self.catch_up(index + 1)
        assert self._window
        return self._window.ask(index, [self._models.reader.cut(q).numbers for q in questions])

    def catch_up(self, stop: int) -> None:
        """Read what is unread before `stop`."""
        while batch := self._waiting(stop):
            window = self._window_before(self._unread)
            lines = {index: tokens.numbers for index, tokens in batch.items()}
            for (index, tokens), seen in zip(batch.items(), window.extend(lines), strict=True):
                earlier = {n: self._readings[n] for n in window.lines if n < index}
                self._readings[index] = make_out(self[index].text, tokens, seen, earlier)
                self._states[index], self._unread = seen.states, index + 1

    def _waiting(self, stop: int) -> dict[int, Tokens]:
        batch: dict[int, Tokens] = {}
        for index in range(self._unread, stop):
            size = sum(len(tokens.numbers) for tokens in batch.values())
            # The window is cut back at the same sentence, whether they come singly or together.
            if size >= _BATCH or (batch and self._window and self._window.tokens + size > FULL):
                break
            if self._told[index].in_tale:
                batch[index] = self._cut(index)
        return batch

    def _window_before(self, index: int) -> Window:
        window, self._window = self._window or Window(self._models.reader), None
        window.rewind(index)
        if any(t.index not in window.lines for t in self._latest(index)):
            # It was rewound to sentences that it had let go.
            kept = self._worth_keeping([told.index for told in self.before(index)])
            window, self._states = Window(self._models.reader), {}
            seen = window.extend({n: self._cut(n).numbers for n in kept})
            self._states = {n: each.states for n, each in zip(kept, seen, strict=True)}
        elif window.tokens > FULL:
            window.keep(self._worth_keeping(window.lines[::-1]))
        self._window, self._states = window, {n: self._states[n] for n in window.lines}
        return window

    def _latest(self, index: int) -> list[Told]:
        """As many as a window that is cut back is sure to keep."""
        latest = list(islice(self.before(index), _FEWEST_LATEST))
        sizes = accumulate(self._readings[told.index].tokens for told in latest)
        return [told for told, size in zip(latest, sizes, strict=True) if size <= _LATEST]

    def _worth_keeping(self, backwards: Sequence[int]) -> list[int]:
        def size(indexes: Sequence[int]) -> Iterator[int]:
            return accumulate(self._readings[index].tokens for index in indexes)

        def worth(index: int) -> float:
            return self._readings[index].logits["memorable"] + _FADING * index

        latest = sum(tokens <= _LATEST for tokens in size(backwards))
        ranked = [*backwards[:latest], *sorted(backwards[latest:], key=worth, reverse=True)]
        return sorted(ranked[: sum(tokens <= _CUT_TO for tokens in size(ranked))])

    def _cut(self, index: int) -> Tokens:
        return self._models.reader.cut(prompts.line(self._told[index].text))
