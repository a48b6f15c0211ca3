"""Whisper, one utterance at a time. It is never told the deck's words, lest it hear them."""

import os
import threading
import zlib
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from otp_referee.base.imports import needing
from otp_referee.base.languages import LANGUAGES
from otp_referee.speech.model import WHISPER
from otp_referee.speech.sound import RATE, Samples

# Seconds. Whisper was trained on the full window. The short one is encoded four times as fast,
# which is what lets two cores keep up, and the full one is kept for when it falls into a loop.
_SHORT_WINDOW, _FULL_WINDOW = 15, 30
_FRAMES_A_SECOND = 100
_TOKENS_A_SECOND = 10
# Mean log-probabilities of a token.
_DOUBTFUL, _GARBLED = -0.35, -1.0
_NO_SPEECH = 0.6
_REPETITIVE = 2.0
_SURE_OF_LANGUAGE = 0.9
_BEAMS = 5
_loading = threading.Lock()


class _Hearing(NamedTuple):
    text: str
    score: float
    no_speech: float
    stuck: bool


@cache
def _whisper() -> Any:
    library = needing("faster_whisper", "speech", light=True)
    with WHISPER.loading() as folder:
        threads = min(4, os.cpu_count() or 1)
        return library.WhisperModel(
            str(folder / "whisper"), device="cpu", compute_type="int8", cpu_threads=threads
        )


class Recogniser:
    """With no `lang`, it settles on the first that it is sure to hear."""

    def __init__(self, lang: str | None) -> None:
        self.lang = lang
        with _loading:
            self._model = _whisper()

    def words(self, samples: Samples) -> str:
        """What was said, or nothing if it cannot be made out."""
        seconds, encoded = len(samples) / RATE, self._encode(samples, _SHORT_WINDOW)
        lang = self.lang or self._language(encoded, seconds)
        heard = self._decode(encoded, lang, seconds)
        if heard.stuck:
            heard = self._decode(self._encode(samples, _FULL_WINDOW), lang, seconds)
        elif heard.score < _DOUBTFUL and heard.no_speech < _NO_SPEECH:
            again = self._decode(encoded, lang, seconds, _BEAMS)
            heard = heard if again.stuck else again
        floor = _GARBLED if heard.no_speech < _NO_SPEECH else _DOUBTFUL
        return heard.text if heard.score >= floor else ""

    def _encode(self, samples: Samples, window: int) -> Any:
        padded = np.pad(samples, (0, window * RATE - len(samples)))
        features = self._model.feature_extractor(padded)
        return self._model.encode(features[:, : window * _FRAMES_A_SECOND])

    def _decode(self, encoded: Any, lang: str, seconds: float, beams: int = 1) -> _Hearing:
        tokenizer = needing("faster_whisper", "speech", light=True).tokenizer.Tokenizer(
            self._model.hf_tokenizer, True, "transcribe", lang
        )
        most = int(_TOKENS_A_SECOND * seconds) + 8
        (result,) = self._model.model.generate(
            encoded,
            [[*tokenizer.sot_sequence, tokenizer.no_timestamps]],
            beam_size=beams,
            max_length=2 * most,  # CTranslate2 may keep half of it for the prompt.
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = tokenizer.decode(tokens).strip()
        squeezed = len(text.encode()) / len(zlib.compress(text.encode()))
        stuck = len(tokens) >= most or squeezed > _REPETITIVE
        return _Hearing(text, result.scores[0], result.no_speech_prob, stuck)

    def _language(self, encoded: Any, seconds: float) -> str:
        odds = dict(self._model.model.detect_language(encoded)[0])
        ours = {lang: odds[f"<|{lang}|>"] for lang in LANGUAGES}
        best = max(ours, key=ours.__getitem__)
        if seconds > 2 and ours[best] > _SURE_OF_LANGUAGE * sum(ours.values()):
            self.lang = best
        return best
