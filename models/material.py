"""All that the heads learn from. The test split is never read."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from models import calls, damage, lines, plots, questions
from models.corpora import is_drawn, split_of
from models.lines import Line
from models.networks import Case
from models.passes import Passage, Passes
from models.questions import Question
from otp_referee.base.text import Span

_TALES_AGAINST_TALK = 0.5


class Material:
    def __init__(self, passes: Passes) -> None:
        self.passes = passes
        self._states = cache(passes.states)

    @cached_property
    def lines(self) -> list[Line]:
        for_the_score = damage.damaged_lines, plots.plot_lines, plots.non_story_lines
        return self._told + [line for kind in for_the_score for line in kind() if _kept(line)]

    @cached_property
    def _told(self) -> list[Line]:
        kinds = lines.story_lines, lines.game_lines, lines.tale_openings, calls.call_lines
        return [line for kind in kinds for line in kind() if _kept(line)]

    @cached_property
    def talk(self) -> list[Line]:
        """The games with calls, and some literary tales for their dialogue."""
        return [
            line
            for line in self._told
            if line.source in ("talk", "calls")
            or (line.source == "tale" and is_drawn(line.group, _TALES_AGAINST_TALK))
        ]

    @cached_property
    def facts(self) -> list[Line]:
        return list(filter(_kept, lines.fact_lines()))

    @cached_property
    def cards(self) -> list[Question]:
        return _kept_of([*questions.card_questions(), *questions.heard_questions(self.lines)])

    @cached_property
    def endings(self) -> list[Question]:
        return _kept_of(questions.ending_questions())

    def read_talk(self) -> None:
        self.passes.read(line.passage for line in self.talk)

    def read(self) -> None:
        asked = [*self.cards, *self.endings]
        own = [
            line.passage
            for line in (*self.lines, *self.facts, *(question.line for question in asked))
        ]
        self.passes.read(own + [question.passage for question in asked if question.prompt])

    def states(self, passage: Passage) -> np.ndarray:
        return self._states(passage)

    def spans(self, line: Line) -> list[Span]:
        return self.passes.reader.cut(line.passage.text).spans

    def case(self, line: Line, weight: float = 1) -> Case:
        return Case(self.states(line.passage), line.labels, line.group, weight=weight)


def _kept(line: Line) -> bool:
    return split_of(line.group) != "test"


def _kept_of(asked: Iterable[Question]) -> list[Question]:
    return [question for question in asked if _kept(question.line)]
