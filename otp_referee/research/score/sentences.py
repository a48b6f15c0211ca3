"""A story heard sentence by sentence, by the very Referee that `watch` uses."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold
from otp_referee.cards.card import Deck
from otp_referee.game.grounds import Ground
from otp_referee.referee.cast.cast import Cast
from otp_referee.referee.referee import Referee
from otp_referee.referee.talk.set_phrases import set_phrase
from otp_referee.referee.verdict import Verdict
from otp_referee.research.score.results import Fault, SentenceScore
from otp_referee.research.score.settings import Settings
from otp_referee.transcript import Sentence

_WORD_REACH, _PAIR_REACH = 10, 50  # words; from further back, a repeat is no echo
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


@dataclass
class HeardStory:
    """`lemmas` holds all its content words."""

    sentences: list[SentenceScore] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    lemmas: set[str] = field(default_factory=set)


def hear(sentences: Sequence[Sentence], lang: str, settings: Settings) -> HeardStory:
    referee = Referee(lang, deck=Deck(()), models=settings.models, **asdict(settings.options))
    story, cast = HeardStory(), Cast(lang)
    for said in sentences:
        if not said.text.strip() or set_phrase(said.text, lang):
            referee.tale.add(said.text, in_tale=False)
            continue
        verdict = referee.hear(said.text, start=said.start, end=said.end)
        story.sentences.append(_measured(referee, verdict, story, cast))
        for raised in verdict.challenges:
            evidence = None if raised.against is None else sentences[raised.against].text
            place = verdict.index, raised.against, raised.confidence
            story.faults.append(
                Fault(raised.kind.value, *place, raised.reason, said.text, evidence)
            )
    return story


def _measured(referee: Referee, verdict: Verdict, story: HeardStory, cast: Cast) -> SentenceScore:
    text, index, earlier = verdict.text, verdict.index, story.sentences
    parsed, little = referee.models.parser(cast.lang).parse(text), common_words(cast.lang)
    lemmas = {w.lemma for w in parsed if w.pos in _CONTENT and fold(w.lemma) not in little} - {""}
    novelty = len(lemmas - story.lemmas) / max(1, len(lemmas))
    story.lemmas |= lemmas
    entities = set(cast.identify(parsed, index).values())
    beings = sorted((e.first_sentence, e.label) for e in entities if e.is_being)
    words, embed = fold(text).split(), referee.models.embedder.embed
    chance = referee.tale.reading(index).chance
    return SentenceScore(
        index=index,
        text=text,
        words=len(words),
        characters=tuple(dict.fromkeys(label for _, label in beings)),
        novelty=round(novelty, 4),
        echo=round(_echo(words, fold(" ".join(s.text for s in earlier[-11:])).split()), 4),
        likeness=round(float(embed(text) @ embed(earlier[-1].text)), 4) if earlier else None,
        foreign=round(chance("foreign"), 4) if earlier else None,
        misplaced=round(chance("misplaced"), 4) if earlier else None,
        garbled=round(chance("garbled"), 4),
        unfounded=round(chance("unfounded"), 4) if earlier else None,
        outcome=round(chance("outcome"), 4),
        no_story=round(chance("no story"), 4),
        contradiction=referee.challenge(Ground.CONTRADICTION).confidence,
        stagnation=referee.challenge(Ground.STAGNATION).confidence,
        absurdity=referee.challenge(Ground.ABSURDITY).confidence,
        listing=referee.challenge(Ground.LISTING).confidence,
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
