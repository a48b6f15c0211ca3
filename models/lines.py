"""The sentences that the heads learn from, each after the tale that it follows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from models.corpora import Row, is_drawn, rows, tale_lines, tales, told_in, twin_of
from models.passes import Passage
from otp_referee.nlp import prompts
from otp_referee.referee.talk.talk import Utterance

FAULTS = ("contradiction", "stagnation", "listing", "absurdity", "nonsense")
DAMAGES = ("foreign", "misplaced", "garbled", "unfounded")
WHOLE = dict.fromkeys((*DAMAGES, "no story"), 0.0)
SOUND = WHOLE | dict.fromkeys((*FAULTS, "aside"), 0.0)
# The sources for which the reader's attention is kept too.
POINTED = ("story", "fact", "game", "slip", "tale")

_SHOWS_AFTER = {"listing": 2, "stagnation": 2}  # sentences
_FACTS = 0.13
# By the letter in their ids. The other kinds are all read.
_STORIES = {"e": 0.4, "a": 0.55, "s": 0.55, "g": 0.8}
_TALE_LENGTH = 2_200  # characters that are read of each tale, since every token costs


@dataclass(eq=False)
class Line:
    """An output that `labels` lacks is unknown.

    `source` is the kind of narration, and `telling` names one way through it, such as a twin.
    """

    group: str
    lang: str
    source: str
    told: tuple[str, ...]
    text: str
    labels: Mapping[str, float] = field(default_factory=lambda: SOUND)
    telling: str = "sound"
    against: int | None = None
    word: str = ""
    # For the lines of whole games: the same words, with more or less known of who says them.
    utterances: Sequence[Utterance] = ()

    @cached_property
    def passage(self) -> Passage:
        context = tuple(map(prompts.line, self.told))
        return Passage(context, prompts.line(self.text), bool(context) and self.source in POINTED)


def sound_lines(row: Row, source: str, sentences: Sequence[str], facts: set[int]) -> list[Line]:
    """`facts` are the places that some contradiction goes against."""
    return [
        Line(row["id"], row["lang"], source, tuple(sentences[:place]), text, labels)
        for place, text in enumerate(sentences)
        for labels in [SOUND | {"memorable": place in facts} if facts else SOUND]
    ]


def drawn_stories() -> list[Row]:
    stories = rows("stories")
    return [row for row in stories if is_drawn(row["id"], _STORIES.get(row["id"].split("-")[1], 1))]


def story_lines() -> Iterator[Line]:
    for story in drawn_stories():
        fault, told = story["fault"], story["sentences"]
        # What follows the twin's trap is only read where the whole story was written as one.
        stop = None if "-v-" in story["id"] else fault["from"] + len(story["twin"]["sentences"])
        yield from sound_lines(story, "story", twin_of(story)[:stop], {fault["against"]} - {None})
        for place in range(fault["from"], fault["at"] + 1):
            labels, before = _fault_labels(fault, place), tuple(told[:place])
            against = fault["against"] if place == fault["at"] else None
            yield Line(
                story["id"], story["lang"], "story", before, told[place], labels, "faulty", against
            )


def _fault_labels(fault: Row, place: int) -> dict[str, float]:
    kind = fault["kind"]
    labels = dict.fromkeys(("stagnation", "listing", "absurdity", "nonsense", "aside"), 0.0)
    labels[kind] = 1
    if kind == "absurdity":
        labels["nonsense"] = fault["topic"] != "modern"
    # A gradual fault does not show in its first sentences, and two things are not yet a list.
    if place < min(fault["at"], fault["from"] + _SHOWS_AFTER.get(kind, fault["at"])):
        del labels[kind]
        labels.setdefault("listing", 0)
    return labels


def fact_lines() -> Iterator[Line]:
    """Faults against the sentence just before, which the stories and the games lack."""
    for row in rows("facts"):
        told, against = tuple(row["context"]), row["against"]
        if is_drawn(row["id"], _FACTS):
            name = row["id"], row["lang"], "fact", told[: against + 1]
            yield Line(*name, row["contradicts"], {"contradiction": 1}, "faulty", against)
            yield Line(*name[:3], told, row["consistent"])


def game_lines() -> Iterator[Line]:
    slips = defaultdict(list)
    for slip in rows("slips"):
        slips[slip["story"]].append(slip)
    for game in rows("games"):
        places = tale_lines(game)
        facts = {places.index(each["against"]) for each in game["faults"] + slips[game["id"]]}
        lines = sound_lines(game, "game", told_in(game), facts)
        for fault in game["faults"]:
            faulty = lines[places.index(fault["at"])]
            faulty.labels = {"contradiction": 1, "aside": 0}
            faulty.against = places.index(fault["against"])
        yield from lines
        for slip in slips[game["id"]]:
            name = game["id"], game["lang"], "slip", told_in(game, slip["at"])
            against, word = places.index(slip["against"]), slip["word"]
            yield Line(*name, slip["contradicts"], {"contradiction": 1}, "faulty", against, word)
            yield Line(*name, slip["consistent"])


def tale_openings() -> Iterator[Line]:
    for tale in tales():
        kept = sum(length <= _TALE_LENGTH for length in accumulate(map(len, tale["sentences"])))
        yield from sound_lines(tale, "tale", tale["sentences"][:kept], set())
