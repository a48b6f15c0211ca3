"""The reader: the first layers of SmolLM3-3B, in integers. It reads, and generates nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from otp_referee.base.text import Span
from otp_referee.nlp.shape import (
    HEADS,
    KEY_HEADS,
    LAYERS,
    POINTING,
    TAPS,
    WIDTH,
    Floats,
    turns,
    widened,
)

# No sentence of prose within the limit on characters has more; a wall of emoji would.
_MOST_TOKENS = 2_000
_CACHE = [f"{part}{layer}" for layer in range(LAYERS) for part in ("keys", "values")]
_OUTPUTS = [
    *(f"new_{name}" for name in _CACHE),
    *(f"states{layer}" for layer in TAPS),
    *(f"attention{layer}" for layer in POINTING),
]


class Tokens(NamedTuple):
    numbers: list[int]
    spans: list[Span]


class Pass(NamedTuple):
    """What came of reading some tokens.

    `states` has a row for each token. `cache` has their keys and values, by layer. `attention`
    has, for each pointing layer, the share that a head and a token gave to each token in sight.
    """

    states: Floats
    cache: Floats
    attention: list[Floats]


class Reader:
    """It holds no tale, so any number of tables and threads share one."""

    def __init__(self, folder: Path, session: Any) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # A player who types a control token's name has only said those letters.
        self._tokenizer.encode_special_tokens = True
        self._table = folder / "tokens.bin"
        self._session = session
        # The instruction's keys and values, with which every cache starts.
        self.opening: Floats = np.load(folder / "opening.npy")

    def cut(self, text: str) -> Tokens:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return Tokens(encoding.ids[:_MOST_TOKENS], encoding.offsets[:_MOST_TOKENS])

    def read(self, tokens: Sequence[int], cache: Floats, sight: NDArray[np.bool_]) -> Pass:
        """`sight` says, for each token, which of the cache's and of the new ones it follows."""
        count, known = len(tokens), cache.shape[2]
        # Mapped anew for each pass: a lasting map would hold every page that a long tale met.
        table = np.memmap(self._table, np.uint16, "r").reshape(-1, WIDTH)
        cos, sin = turns(sight.sum(1) - 1)
        mask = np.where(sight, np.float32(0), np.float32(-1e30))
        inputs = {
            "vectors": widened(table[list(tokens)]),
            "cos": cos,
            "sin": sin,
            "places": np.arange(count, dtype=np.int64)[None],
            "mask": np.tile(mask, (HEADS // KEY_HEADS, 1)),
            "split": np.array([known, count], np.int64),
            **dict(zip(_CACHE, (part for layer in cache for part in layer), strict=True)),
        }
        outputs = self._session.run(_OUTPUTS, inputs)
        new, states = outputs[: len(_CACHE)], outputs[len(_CACHE) : -len(POINTING)]
        return Pass(
            np.concatenate(states, 1),
            np.reshape(new, (LAYERS, 2, count, KEY_HEADS, -1)),
            [each.reshape(HEADS, count, -1) for each in outputs[-len(POINTING) :]],
        )
