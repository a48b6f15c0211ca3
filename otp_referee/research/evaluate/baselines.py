"""Simple measures that a score has to beat."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from otp_referee.base.imports import import_lightly
from otp_referee.base.text import fold
from otp_referee.nlp.models import shared_models
from otp_referee.nlp.shape import Floats

LENGTH, NEIGHBOURS, WORD_VECTORS = "length", "neighbour cosine", "TextDescriptives"


def baselines(sentences: Sequence[str], lang: str) -> dict[str, float | None]:
    return {
        LENGTH: len(fold(" ".join(sentences)).split()),
        NEIGHBOURS: _mean_cosine([shared_models().embedder.embed(text) for text in sentences]),
        WORD_VECTORS: first_order_coherence(sentences, lang),
    }


def first_order_coherence(sentences: Sequence[str], lang: str) -> float | None:
    """TextDescriptives' measure, on our sentences: the likeness of their mean word vectors.

    It is computed here because that package requires numpy 1.
    """
    vocabulary = shared_models().parser(lang).pipeline.vocab
    words = [[token.text for token in _blank(lang)(text)] for text in sentences]
    return _mean_cosine(
        [np.mean(list(map(vocabulary.get_vector, each)), 0) for each in words if each]
    )


def _mean_cosine(vectors: Sequence[Floats]) -> float | None:
    cosines = [
        float(a @ b / size) if (size := np.linalg.norm(a) * np.linalg.norm(b)) else 0.0
        for a, b in pairwise(vectors)
    ]
    return fmean(cosines) if cosines else None


@cache
def _blank(lang: str) -> Any:
    return import_lightly("spacy").blank(lang).tokenizer
