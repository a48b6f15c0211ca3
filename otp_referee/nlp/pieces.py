"""Text cut into a model's word pieces."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from otp_referee.base.text import Span


class Pieces(NamedTuple):
    numbers: list[int]
    spans: list[Span]


Cutter = Callable[[str], Pieces]


def cutter(file: Path) -> Cutter:
    tokenizer = Tokenizer.from_file(str(file))

    def cut(text: str) -> Pieces:
        encoding = tokenizer.encode(text, add_special_tokens=False)
        return Pieces(encoding.ids, encoding.offsets)

    return cut


def quick_cutter(file: Path) -> Cutter:
    """The same cuts, for a few texts: indexing only their pieces spares most of the loading."""
    spec = json.loads(file.read_bytes())
    vocabulary, special = spec["model"]["vocab"], spec["model"]["unk_id"] + 1

    def limited_to(numbers: list[int]) -> Tokenizer:
        model = spec["model"] | {"vocab": [vocabulary[number] for number in numbers]}
        return Tokenizer.from_str(json.dumps(spec | {"model": model}))

    normaliser = limited_to(list(range(special))).normalizer

    def cut(text: str) -> Pieces:
        seen = "▁" + "▁".join(normaliser.normalize_str(text).split())
        kept = [n for n, (piece, _) in enumerate(vocabulary) if piece in seen or n < special]
        encoding = limited_to(kept).encode(text, add_special_tokens=False)
        return Pieces([kept[number] for number in encoding.ids], encoding.offsets)

    return cut
