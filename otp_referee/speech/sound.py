"""Sound as the recogniser takes it, from a recording or from raw PCM."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell

RATE = 16_000
RATES = range(8_000, 192_001)
Samples = NDArray[np.float32]


class Resampler:
    """Chunks of 16-bit little-endian mono PCM, cut anywhere, to samples at `RATE`."""

    def __init__(self, rate: int) -> None:
        if rate not in RATES:
            raise RefereeError(tell("speech.bad_rate", rate=rate, low=RATES[0], high=RATES[-1]))
        self.rate = int(rate)
        self._av = needing("av", "speech")
        self._resampler = _resampler()
        self._odd_byte = b""

    def __call__(self, pcm: bytes) -> Iterator[Samples]:
        pcm = self._odd_byte + pcm
        whole = len(pcm) // 2
        self._odd_byte = pcm[2 * whole :]
        if whole:
            values = np.frombuffer(pcm, "<i2", whole).astype(np.int16)[None]
            frame = self._av.AudioFrame.from_ndarray(values, format="s16", layout="mono")
            frame.sample_rate = self.rate
            yield from _resampled(self._resampler, frame)


def recording(file: BinaryIO, name: str, warn: Callable[[str], None]) -> Iterator[Samples]:
    """The sound of an audio or video file, piece by piece. It is checked now, and closed after."""
    av = needing("av", "speech")
    # A playlist must not make FFmpeg open anything else; a pipe must not be read far ahead.
    options = {"protocol_whitelist": "none"} | ({} if file.seekable() else {"probesize": "4096"})
    try:
        container = av.open(file, "r", options=options, metadata_errors="ignore", buffer_size=4096)
    except (av.FFmpegError, OSError) as error:
        file.close()
        raise RefereeError(tell("speech.not_sound", name=name, cause=error.strerror)) from None
    if not container.streams.audio:
        container.close()
        file.close()
        raise RefereeError(tell("speech.no_track", name=name))
    return _decoded(container, file, name, warn)


def _decoded(
    container: Any, file: BinaryIO, name: str, warn: Callable[[str], None]
) -> Iterator[Samples]:
    av, count = needing("av", "speech"), 0
    failure: Exception | None = None

    def frames() -> Iterator[Any]:
        nonlocal failure
        for packet in container.demux(audio=0):
            try:
                yield from packet.decode()
            except av.FFmpegError as error:
                if not failure:
                    warn(tell("speech.bad_packet", name=name, seconds=count // RATE))
                failure = error

    with file, container:
        try:
            # A resampler takes one kind of frame, and recordings that were joined have several.
            for _, alike in groupby(frames(), _kind):
                resampler = _resampler()
                for frame in chain(alike, [None]):
                    for samples in _resampled(resampler, frame):
                        count += len(samples)
                        yield samples
            if failure and not count:
                raise failure
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            message = tell("speech.damaged", name=name, seconds=count // RATE, cause=cause)
            raise RefereeError(message) from None


def _kind(frame: Any) -> tuple[int, str, str]:
    return frame.sample_rate, frame.format.name, frame.layout.name


def _resampler() -> Any:
    return needing("av", "speech").AudioResampler(format="s16", layout="mono", rate=RATE)


def _resampled(resampler: Any, frame: Any) -> Iterator[Samples]:
    for done in resampler.resample(frame):
        yield done.to_ndarray()[0].astype(np.float32) / 32768
