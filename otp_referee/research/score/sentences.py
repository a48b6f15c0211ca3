"""A story heard sentence by sentence, by the very Listener that `watch` uses."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.referee.challenges.listener import Listener, Opinions
from otp_referee.referee.options import Genre, Strictness
from otp_referee.research.score.results import Fault, SentenceScore
from otp_referee.story.memory import Memory
from otp_referee.table.calls import hear_call
from otp_referee.transcript import Sentence

OUTPUTS = ("foreign", "misplaced", "garbled")  # of the head "coherence"
_WORD_REACH, _PAIR_REACH = 10, 50  # words; from further back, a repeat is no echo


@dataclass(frozen=True)
class Heard:
    memory: Memory
    sentences: list[SentenceScore]
    faults: list[Fault]


def hear(sentences: Sequence[Sentence], lang: str, genre: Genre, strictness: Strictness) -> Heard:
    listener = Listener(lang, genre=genre)
    heard = Heard(listener.memory, [], [])
    for index, text, pause in _told(sentences, lang):
        listener.memory.add(text, index)
        opinions = listener.opinions(pause, strictness)
        heard.sentences.append(_measured(listener, opinions))
        for said in listener.aloud(opinions, strictness):
            evidence = None if said.against is None else sentences[said.against].text
            place = index, said.against, said.confidence
            heard.faults.append(Fault(said.kind.value, *place, said.reason, text, evidence))
    return heard


def _told(sentences: Sequence[Sentence], lang: str) -> Iterator[tuple[int, str, float | None]]:
    """Table talk keeps its index, establishes nothing and stops the clock."""
    since = None
    for index, said in enumerate(sentences):
        if not said.text.strip() or hear_call(said.text, lang):
            since = None
            continue
        yield index, said.text, None if since is None or said.start is None else said.start - since
        since = said.end


def _measured(listener: Listener, opinions: Opinions) -> SentenceScore:
    memory = listener.memory
    place, told = len(memory.told) - 1, memory.told[-1]
    logits = head.read("coherence", listener.in_context(place)).tolist()
    chances = {name: 1 / (1 + math.exp(-x)) for name, x in zip(OUTPUTS, logits, strict=True)}
    doubts = {
        ground: opinions[ground].confidence if ground in opinions else 0.0 for ground in Ground
    }
    words = fold(told.text).split()
    beings = sorted(
        (e for e in told.entities if e.is_being), key=lambda e: (e.first_sentence, e.label)
    )
    return SentenceScore(
        index=told.index,
        text=told.text,
        words=len(words),
        characters=tuple(dict.fromkeys(being.label for being in beings)),
        novelty=round(len(told.fresh_lemmas) / max(1, len(told.lemmas)), 4),
        echo=round(_echo(words, fold(" ".join(t.text for t in memory.told[-12:-1])).split()), 4),
        likeness=round(float(told.vector @ memory.told[-2].vector), 4) if place else None,
        foreign=round(chances["foreign"], 4) if place else None,
        misplaced=round(chances["misplaced"], 4) if place else None,
        garbled=round(chances["garbled"], 4),
        contradiction=doubts[Ground.CONTRADICTION],
        stagnation=doubts[Ground.STAGNATION],
        absurdity=doubts[Ground.ABSURDITY],
        listing=doubts[Ground.LISTING],
    )


def _echo(words: list[str], earlier: list[str]) -> float:
    """The share of its words, and of its pairs of words, that were said just before."""
    said = earlier[-_PAIR_REACH:] + words
    pairs = list(zip(["", *said], said, strict=False))
    echoes = sum(
        (said[n] in said[max(0, n - _WORD_REACH) : n])
        + (pairs[n] in pairs[max(0, n - _PAIR_REACH) : n])
        for n in range(len(said) - len(words), len(said))
    )
    return echoes / max(1, 2 * len(words))
