"""The rules in short, as questions and answers."""

import re
from dataclasses import dataclass
from functools import cache

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import common_words
from otp_referee.base.text import excerpt, fold

# Enough of a word to see that "interrupts" and "interruption" are akin.
_STEM = 5
_MOST_ANSWERS = 3


@dataclass(frozen=True)
class Topic:
    """`words` are other words that people use when they ask this."""

    question: str
    answer: str
    rules: list[int]
    words: str

    @property
    def cited_answer(self) -> str:
        return f"{self.answer} ({', '.join(f'R{rule}' for rule in self.rules)})"


@cache
def topics(lang: str) -> tuple[Topic, ...]:
    return tuple(Topic(**topic) for topic in messages.area(lang, "rulebook")["topic"])


def look_up(question: str, lang: str) -> list[Topic]:
    """The topics that best answer a question or a rule's number; all of them for no question."""
    page = topics(lang)
    if not fold(question):
        return list(page)
    if number := re.fullmatch(r"r? ?(\d{1,3})", fold(question)):
        scores = [float(int(number[1]) in topic.rules) for topic in page]
    else:
        scores = [0.0] * len(page)
        for stem in _stems(question, lang):
            headed = [stem in _stems(f"{topic.question} {topic.words}", lang) for topic in page]
            # A word that few topics use says more, and one in a heading more than in an answer.
            for place, topic in enumerate(page):
                scores[place] += headed[place] / max(1, sum(headed)) ** 0.5
                scores[place] += 0.1 * (stem in _stems(topic.answer, lang))
    if not any(scores):
        raise RefereeError(messages.say(lang, "rulebook.nothing", question=excerpt(question)))
    ranked = sorted(range(len(page)), key=lambda place: -scores[place])[:_MOST_ANSWERS]
    return [page[place] for place in ranked if scores[place] >= 0.8 * max(scores)]


def _stems(text: str, lang: str) -> set[str]:
    asking = "|".join(messages.area(lang, "rulebook")["asking"])
    said = re.sub(rf"\b(?:{asking})\b", "", fold(text)).split()
    return {word.removesuffix("s")[:_STEM] for word in said if word not in common_words(lang)}
