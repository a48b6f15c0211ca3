"""An impartial referee for the storytelling card game Once Upon a Time."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# ONNX Runtime reports to its makers unless this is set before it loads. Children inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from otp_referee.base.errors import RefereeError as RefereeError
    from otp_referee.cards.card import Card as Card
    from otp_referee.cards.card import Category as Category
    from otp_referee.cards.card import Deck as Deck
    from otp_referee.lexicon.deck_reading import read_deck as read_deck
    from otp_referee.nlp.models import Models as Models
    from otp_referee.referee.referee import Referee as Referee
    from otp_referee.referee.verdict import Verdict as Verdict
    from otp_referee.research.frames import score_corpus as score_corpus
    from otp_referee.research.score.results import StoryScore as StoryScore
    from otp_referee.research.score.story import score_story as score_story

# Names are loaded on first use, so that the import costs nothing.
_HOMES = {
    "Card": "cards.card",
    "Category": "cards.card",
    "Deck": "cards.card",
    "Models": "nlp.models",
    "Referee": "referee.referee",
    "RefereeError": "base.errors",
    "StoryScore": "research.score.results",
    "Verdict": "referee.verdict",
    "read_deck": "lexicon.deck_reading",
    "score_corpus": "research.frames",
    "score_story": "research.score.story",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
