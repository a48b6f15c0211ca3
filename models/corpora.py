"""The project's corpora, and their fixed split."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from otp_referee.base.languages import LANGUAGES
from otp_referee.cards.card import bare_name
from otp_referee.transcript import split_sentences

FOLDER = Path(__file__).parents[1] / "corpora"
Row = dict[str, Any]


def group_of(row: Row) -> str:
    """What must stay together: a card's cases, or a story with its twin and its Endings."""
    return bare_name(row["card"]) if "card" in row else str(row.get("story", row["id"]))


def draw(group: str) -> int:
    return int.from_bytes(sha256(group.encode()).digest()[:4])


def split_of(group: str) -> str:
    return {0: "test", 1: "validation"}.get(draw(group) % 7, "train")


def rows(name: str) -> list[Row]:
    """The lines of NAME.jsonl and of any NAME-PART.jsonl, in every language."""
    files = [file for lang in LANGUAGES for file in sorted((FOLDER / lang).glob(f"{name}*.jsonl"))]
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def twin_of(story: Row) -> list[str]:
    fault, told = story["fault"], story["sentences"]
    return [*told[: fault["from"]], *story["twin"]["sentences"], *told[fault["at"] + 1 :]]


def is_drawn(name: str, share: float) -> bool:
    """A fixed sample: a larger share keeps all that a smaller one had."""
    return draw(f"sample {name}") % 1000 < 1000 * share


def tale_lines(game: Row) -> list[int]:
    """Where the tale lies among a game's lines. An Ending that is read aloud is not yet of it."""
    return [n for n, line in enumerate(game["lines"]) if not (line.get("aside") or "move" in line)]


def told_in(game: Row, stop: int | None = None) -> tuple[str, ...]:
    lines = game["lines"][:stop]
    return tuple(lines[n]["text"] for n in tale_lines(game) if n < len(lines))


def tales() -> Iterator[Row]:
    for lang in LANGUAGES:
        for file in sorted((FOLDER / lang / "tales").glob("*.txt")):
            sentences = split_sentences(file.read_text("utf-8"), lang)
            yield {"id": f"{lang}-{file.stem}", "lang": lang, "sentences": sentences}
