"""The cards and the Endings that the heads learn from, each a question put after a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from models.corpora import Row, group_of, is_drawn, rows, told_in, twin_of
from models.lines import Line
from models.passes import Passage
from otp_referee.base.languages import LANGUAGES
from otp_referee.nlp import prompts

# Every token costs, and the lexicon settles most cases of some kinds by itself.
_MENTIONS = {
    "synonym": 0.1,
    "kind": 0.1,
    "paraphrase": 0.12,
    "denied": 0.3,
    "other-sense": 0.55,
    "inflection": 0.9,  # or a giantess is taken for a mere neighbour of Giant
}
_OTHER_MENTIONS, _IMPORTANCE, _HEARD, _ENDINGS = 0.18, 0.17, 0.25, 0.4
_SAID_BEFORE = 0.15


@dataclass(eq=False)
class Question:
    """With no `prompt`, only the sentence's own states are learnt from."""

    row: Row
    line: Line
    prompt: str

    @property
    def passage(self) -> Passage:
        return Passage((*self.line.passage.context, self.line.passage.text), self.prompt)


def _on_a_card(row: Row, line: Line | None = None) -> Question:
    told = tuple(row.get("context", ()))
    line = line or Line(group_of(row), row["lang"], "card", told, row["text"], {})
    return Question(row, line, prompts.card_question(row["card"]))


def card_questions() -> Iterator[Question]:
    yield from map(_on_a_card, rows("paraphrases"))
    for row in rows("importance"):
        if "-ip-" in row["id"] or is_drawn(row["id"], _IMPORTANCE):
            yield _on_a_card(row)
    for row in rows("mentions"):
        if is_drawn(row["id"], _MENTIONS.get(row["kind"], _OTHER_MENTIONS)):
            yield _on_a_card(row)
    yield from _said_before()


def _said_before() -> Iterator[Question]:
    """A card that the sentence before said, asked on one that has nothing to do with it."""
    for lang in LANGUAGES:
        stories = [story for story in rows("stories") if story["lang"] == lang]
        for row in rows("mentions"):
            is_plain = row["lang"] == lang and row["kind"] in ("exact", "inflection", "synonym")
            if is_plain and is_drawn(f"before {row['id']}", _SAID_BEFORE):
                random = Random(row["id"])
                text = random.choice(random.choice(stories)["sentences"])
                yield _on_a_card(row | {"context": [row["text"]], "text": text, "mentioned": False})


def heard_questions(lines: list[Line]) -> Iterator[Question]:
    """Cards proposed on sentences of our tales and games, asked with the whole tale before."""
    by_text = {line.text: line for line in lines}
    for row in rows("heard"):
        if row["text"] in by_text:
            question = _on_a_card(row, by_text[row["text"]])
            yield question if is_drawn(row["id"], _HEARD) else replace(question, prompt="")


def ending_questions() -> Iterator[Question]:
    tales = {story["id"]: tuple(twin_of(story)) for story in rows("stories")}
    tales |= {game["id"]: told_in(game) for game in rows("games")}
    for row in rows("endings"):
        if "-em-" in row["id"] or is_drawn(row["story"], _ENDINGS):
            # A foreign Ending may or may not also go against the tale.
            kind = row["kind"]
            labels = {} if kind == "foreign" else {"contradiction": kind == "contradicting"}
            told = tales[row["story"]]
            line = Line(row["story"], row["lang"], "ending", told, row["ending"], labels)
            yield Question(row, line, prompts.ENDING_QUESTION)
