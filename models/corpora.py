"""The project's corpora, and their fixed split."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(eq=False)
class Narration:
    """`kind` is "faulty", "twin", "game" or "tale"."""

    group: str
    lang: str
    kind: str
    sentences: list[str]
    faults: list[Row]
    # The places that are learnt from. In a short story they are its fault, or what replaces it.
    studied: range
    # In a twin, the place that the fault went against.
    against: int | None = None


def narrations() -> Iterator[Narration]:
    for story in rows("stories"):
        name, lang = story["id"], story["lang"]
        fault = story["fault"]
        instead, told = story["twin"]["sentences"], story["sentences"]
        trap = range(fault["from"], fault["from"] + len(instead))
        yield Narration(name, lang, "twin", twin_of(story), [], trap, fault["against"])
        yield Narration(name, lang, "faulty", told, [fault], range(fault["from"], fault["at"] + 1))
    for game in rows("games"):
        told = [n for n, line in enumerate(game["lines"]) if not line.get("aside")]
        faults = [
            fault | {key: told.index(fault[key]) for key in ("at", "against")}
            for fault in game["faults"]
        ]
        sentences = [game["lines"][n]["text"] for n in told]
        yield Narration(game["id"], game["lang"], "game", sentences, faults, range(len(told)))
    for lang in LANGUAGES:
        for file in sorted((FOLDER / lang / "tales").glob("*.txt")):
            sentences = split_sentences(file.read_text("utf-8"), lang)
            yield Narration(
                f"{lang}-{file.stem}", lang, "tale", sentences, [], range(len(sentences))
            )
