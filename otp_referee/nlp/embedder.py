"""Sentence vectors from MiniLM, for telling what is about what."""

from functools import lru_cache

import numpy as np

from otp_referee.nlp.catalogue import EMBEDDER
from otp_referee.nlp.runtime import Floats, Transformer, loaded_once

_WINDOW = 128


@lru_cache(maxsize=4096)
def embed(text: str) -> Floats:
    """A vector of length 1, so that a dot product is a cosine."""
    pieces = transformer().tokenizer.encode(text).ids
    mean: Floats = transformer().states(pieces[:-1][: _WINDOW - 1] + pieces[-1:]).mean(0)
    return mean / np.linalg.norm(mean)


@loaded_once
def transformer() -> Transformer:
    return Transformer(EMBEDDER)
