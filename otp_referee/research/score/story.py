"""The score of one story."""

from collections.abc import Sequence
from statistics import fmean

from otp_referee.base.languages import tell
from otp_referee.base.text import words
from otp_referee.research import DEFAULTS
from otp_referee.research.io.columns import Story, Telling
from otp_referee.research.io.records import record_with
from otp_referee.research.io.rows import Fields
from otp_referee.research.score import parts
from otp_referee.research.score.admission import Unscorable, admit
from otp_referee.research.score.results import StoryScore
from otp_referee.research.score.sentences import hear
from otp_referee.research.score.settings import Settings

_FEWEST_WORDS, _FEWEST_IN_ONE_SENTENCE = 10, 30
_NO_STORY = 0.75  # the mean probability, over its sentences, from which a text is refused


def score_story(
    story: str | Sequence[str],
    lang: str | None = None,
    *,
    genre: str = DEFAULTS.genre,
    strictness: str = DEFAULTS.strictness,
) -> StoryScore:
    """The coherence of a text or of a list of sentences, with its parts and its faults.

    A text that is too short, no story or in another language has a `reason` and no `coherence`.
    Under the genre "tale", cars and offices are absurd, as they are in the game.
    """
    return score_with(Settings.of(genre, strictness), story, lang)


def record_of(story: Story, settings: Settings, sentences: bool) -> Fields:
    if story.fault:
        score = StoryScore(settings.signature, reason=story.fault)
    else:
        score = score_with(settings, story.telling, story.lang)
    return record_with(story, score.to_dict(sentences=sentences))


def score_with(settings: Settings, telling: Telling, lang: str | None) -> StoryScore:
    try:
        sentences, lang = admit(telling, lang)
    except Unscorable as refusal:
        return StoryScore(settings.signature, lang, reason=str(refusal))
    length = sum(len(words(each.text)) for each in sentences)
    if length < (_FEWEST_WORDS if sentences[1:] else _FEWEST_IN_ONE_SENTENCE):
        return StoryScore(settings.signature, lang, reason=tell("research.too_short"))
    heard = hear(sentences, lang, settings)
    if not heard.sentences:
        return StoryScore(settings.signature, lang, reason=tell("research.empty"))
    if fmean(each.no_story for each in heard.sentences) >= _NO_STORY:
        return StoryScore(settings.signature, lang, reason=tell("research.no_story"))
    found = parts.measure(heard)
    faults, scores = tuple(heard.faults), tuple(heard.sentences)
    coherence, band = parts.blend(found), parts.band(found)
    return StoryScore(settings.signature, lang, coherence, found, faults, scores, band=band)
