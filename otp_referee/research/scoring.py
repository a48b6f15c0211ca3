"""The score of one story."""

from collections.abc import Sequence

from otp_referee.base.languages import tell
from otp_referee.nlp import runtime
from otp_referee.research import parts
from otp_referee.research.admission import Telling, Unscorable, admit
from otp_referee.research.results import StoryScore
from otp_referee.research.sentences import hear
from otp_referee.research.settings import Settings


def score_story(
    story: str | Sequence[str],
    lang: str | None = None,
    *,
    genre: str = "tale",
    strictness: str = "normal",
) -> StoryScore:
    """The coherence of a text or of a list of sentences, with its parts and its faults.

    An empty story, or one in another language, has a `coherence` of None and a `reason`.
    Under the genre "any", cars and offices are not absurd.
    """
    return score_with(Settings.of(genre, strictness, runtime.settings.device), story, lang)


def score_with(settings: Settings, telling: Telling, lang: str | None) -> StoryScore:
    try:
        sentences, lang = admit(telling, lang)
    except Unscorable as refusal:
        return StoryScore(settings.signature, lang, reason=str(refusal))
    heard = hear(sentences, lang, settings.genre, settings.strictness)
    if not heard.sentences:
        return StoryScore(settings.signature, lang, reason=tell("research.empty"))
    found = parts.measure(heard)
    faults, scores = tuple(heard.faults), tuple(heard.sentences)
    return StoryScore(settings.signature, lang, parts.blend(found), found, faults, scores)
