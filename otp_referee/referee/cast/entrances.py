"""Where the grammar sees someone come into the tale. The reader says whether anyone did."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from otp_referee.base.text import Span
from otp_referee.nlp.parser import Parser
from otp_referee.referee.cast.cast import Cast, Entity, Mention

SURE = 0.6  # the probability from which someone is listed: a missing name is the lesser fault


class Entrance(NamedTuple):
    """`mentions` start with the entrance itself."""

    entity: Entity
    mentions: list[Mention]

    @property
    def sentence(self) -> int:
        return self.mentions[0].sentence

    @property
    def span(self) -> Span:
        phrase = self.mentions[0].phrase
        words = [phrase.noun] if phrase.noun else phrase.names
        return words[0].start, words[-1].start + len(words[-1].text)

    def clues(self, logit: float) -> dict[str, float]:
        """The head's logit, and what the whole tale shows: the head read only so far."""
        return {
            "head": logit,
            "acts": any(each.phrase.is_subject for each in self.mentions),
            "comes back": math.log(len({each.sentence for each in self.mentions})),
        }


def entrances(texts: Mapping[int, str], parser: Parser, lang: str) -> Iterator[Entrance]:
    """`texts` are the sentences, by index."""
    cast = Cast(lang)
    for index, text in texts.items():
        cast.identify(parser.parse(text), index)
    for entity in cast.entities:
        if entity.is_being and (mentions := [m for m in entity.mentions if not m.describes]):
            yield Entrance(entity, mentions)
