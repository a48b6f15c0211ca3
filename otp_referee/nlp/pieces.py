"""Text cut into a model's word pieces."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

from otp_referee.base.text import Span

_LONGEST = 16  # characters in a piece, as SentencePiece makes them


class Pieces(NamedTuple):
    numbers: list[int]
    spans: list[Span]


class Cutter:
    """Each text gets a tokenizer that knows only the pieces that occur in it.

    The cuts are those of the whole vocabulary, whose index is slow to build and large.
    """

    def __init__(self, folder: Path) -> None:
        spec = (folder / "steps.json").read_text("utf-8")
        self._steps, self._unknown = Tokenizer.from_str(spec), json.loads(spec)["model"]["unk_id"]
        self._pieces = (folder / "vocabulary.txt").read_text("utf-8").split("\n")
        self._numbers = dict(zip(self._pieces, range(len(self._pieces)), strict=True))
        self._scores = np.load(folder / "scores.npy")
        # An unknown character's score is set from the lowest.
        self._always = {*range(self._unknown + 1), int(self._scores.argmin())}

    def __call__(self, text: str) -> Pieces:
        stretches = {
            word[start:end]
            for word in {f"▁{word}" for word in self._steps.normalizer.normalize_str(text).split()}
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + _LONGEST) + 1)
        }
        known = self._numbers
        kept = sorted(self._always.union(known[s] for s in stretches | {"▁"} if s in known))
        vocabulary = [(self._pieces[number], self._scores[number]) for number in kept]
        tokenizer = Tokenizer(Unigram(vocabulary, self._unknown, False))
        tokenizer.normalizer = self._steps.normalizer
        tokenizer.pre_tokenizer = self._steps.pre_tokenizer
        encoding = tokenizer.encode(text, add_special_tokens=False)
        return Pieces([kept[number] for number in encoding.ids], encoding.offsets)


def save_cutter(spec: dict[str, Any], folder: Path) -> None:
    """Lay the content of a `tokenizer.json` out as a `Cutter` reads it."""
    pieces, scores = zip(*spec["model"]["vocab"], strict=True)
    (folder / "vocabulary.txt").write_bytes("\n".join(pieces).encode())
    np.save(folder / "scores.npy", scores)
    model = spec["model"] | {"vocab": spec["model"]["vocab"][: spec["model"]["unk_id"] + 1]}
    bare: dict[str, Any] = {"model": model, "added_tokens": [], "truncation": None, "padding": None}
    (folder / "steps.json").write_text(json.dumps(spec | bare), "utf-8")
