"""The part of SmolLM3-3B that the reader keeps, and what it is told before a tale."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LAYERS = 20
WIDTH = 2048
HEADS, KEY_HEADS, HEAD_WIDTH = 16, 4, 128
# The heads read the states that leave these layers, counted from 0.
TAPS = (14, 17, 19)
# The attention of these layers points at earlier sentences.
POINTING = range(6, LAYERS)
# Every fourth layer has no rotary positions.
ROTARY = [layer for layer in range(LAYERS) if layer % 4 != 3]
_ROTARY_BASE = 5e6

# The heads were trained after these words: a change needs a new version and `make models`.
INSTRUCTION = (
    "You are the referee of a storytelling game. Read the tale closely, line by line, and check "
    "whether each line makes sense, moves the story on, and is consistent with everything that "
    "was told before. When a card is named, say whether the last line expresses it, even in "
    "other words.\n\nThe tale:\n"
)


def turns(positions: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """The cosines and sines that give a query or a key its position."""
    angles = positions[:, None] * _ROTARY_BASE ** (-np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def turned(vectors: Floats, positions: NDArray[np.int64]) -> Floats:
    """Queries or keys, by token and head, moved on by `positions`."""
    cos, sin = (each[:, None] for each in turns(positions))
    first, second = np.split(vectors, 2, -1)
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], -1)


def widened(halves: NDArray[np.uint16]) -> Floats:
    """From bfloat16, in which the weights are published."""
    return (halves.astype(np.uint32) << 16).view(np.float32)
