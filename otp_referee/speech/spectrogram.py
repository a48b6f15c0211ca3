"""Sound as Parakeet was trained on it: 128 mel bands every 10 ms, each standardised."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from otp_referee.speech.sound import RATE, Samples

_BANDS, _HOP, _WINDOW, _POINTS = 128, 160, 400, 512
_EMPHASIS = 0.97


def spectrogram(samples: Samples) -> Samples:
    emphasised = np.append(samples[0], samples[1:] - _EMPHASIS * samples[:-1])
    windows = sliding_window_view(np.pad(emphasised, _WINDOW // 2), _WINDOW)[::_HOP]
    spectra = np.fft.rfft(windows[: len(samples) // _HOP] * np.hanning(_WINDOW), _POINTS)
    # Not `@`: its threads would go on spinning on the cores that the encoder is about to need.
    bands = np.log(np.einsum("tf,bf->tb", np.abs(spectra) ** 2, _filters()) + 2**-24)
    standard: Samples = (bands - bands.mean(0)) / (bands.std(0, ddof=1) + 1e-5)
    return standard.astype(np.float32)


@cache
def _filters() -> Samples:
    """Triangles of equal area, on Slaney's scale: linear up to 15 mels or 1 kHz, then geometric."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / growth, _BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(growth * (mels - 15)))
    pitches = np.fft.rfftfreq(_POINTS, 1 / RATE)
    triangles = (edges[band : band + 3] for band in range(_BANDS))
    return np.array([np.interp(pitches, t, [0, 2 / (t[2] - t[0]), 0]) for t in triangles])
