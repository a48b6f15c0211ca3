"""Spelling, punctuation and masked names are no fault, so some stories are learnt badly typed."""

import re
from collections.abc import Sequence
from random import Random

from otp_referee.base.text import fold
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.research.perturbations import bare, with_typos

_MASKS = ("[NAME]", "[PERSON]", "[CHILD]", "X")


def roughened(texts: Sequence[str], seed: str, lang: str) -> list[str]:
    """One seed gives one manner, and always the same result for a sentence."""
    return [_rough(text, Random(seed), Random(seed + text), lang) for text in texts]


def _rough(text: str, manner: Random, slips: Random, lang: str) -> str:
    lot, mask = manner.random(), manner.choice(_MASKS)
    if lot < 0.3:
        for _ in range(manner.randint(1, 10)):
            text = with_typos(text, slips)
        return text
    if lot < 0.5:
        return bare(text)
    if lot < 0.65:
        return " ".join(re.sub(r'[.!?;:"“”«»]', " ", bare(text)).split())

    # As corpora come from a tokeniser.
    def lowered(word: re.Match[str]) -> str:
        is_name = word[0].istitle() and fold(word[0]).encode() not in dictionary(lang).folded
        return mask if is_name else word[0].lower()

    spaced = re.sub(r"(n['’]t\b|['’]s\b|[,.!?;])", r" \1", text)
    return re.sub(r"\w{3,}", lowered, re.sub(r"\b\w\w?\b", lambda word: word[0].lower(), spaced))
