"""The score of one story."""

from dataclasses import asdict
from statistics import fmean
from typing import Any

from otp_referee.base.languages import check_language, detect_language, user_language
from otp_referee.research.corpus import Story
from otp_referee.rulings.challenges.challenge import Genre, Strictness
from otp_referee.rulings.challenges.listener import Listener
from otp_referee.table.calls import hear_call
from otp_referee.transcript import split_sentences


def score_row(story: Story, genre: Genre, strictness: Strictness) -> dict[str, Any]:
    telling = story.telling
    texts = [telling] if isinstance(telling, str) else [getattr(s, "text", s) for s in telling]
    lang = check_language(story.lang or detect_language(" ".join(texts)) or user_language())
    listener, challenges, doubts = Listener(lang, genre=genre), [], []
    for index, text in enumerate(
        split_sentences(telling, lang) if isinstance(telling, str) else texts
    ):
        if text.strip() and not hear_call(text, lang):
            listener.memory.add(text, index)
            opinions = listener.opinions(None, strictness)
            doubts.append(max(each.confidence for each in opinions.values()))
            challenges += [
                {"index": index, **asdict(c)} for c in listener.aloud(opinions, strictness)
            ]
    return {
        "id": story.id,
        "coherence": 1 - fmean(doubts) if doubts else None,
        "challenges": challenges,
    }
