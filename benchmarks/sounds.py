"""Sound for `benchmarks.speech`: synthetic voices, noises, and stand-ins for a real table."""

import io
import subprocess
import sys
import wave
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from scipy.signal import fftconvolve

from otp_referee.base.cache import cached
from otp_referee.base.downloads import fetch_files
from otp_referee.speech.sound import RATE, Samples, recording

PIPER = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
TALKERS, BABBLE_DECIBELS = 6, 10
ECHO_SECONDS = 0.6  # to die down by 60 dB
SEMITONES = 4


def decoded(content: bytes) -> Samples:
    return np.concatenate([*recording(io.BytesIO(content), "a clip", print)])


def pcm(samples: NDArray[np.floating]) -> bytes:
    return bytes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


def save(samples: NDArray[np.floating], path: Path) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(samples))
    return path


def spoken(sentences: list[str], lang: str) -> list[Samples]:
    """Piper speaks English and espeak-ng French. The sound is kept in the cache."""

    def record(folder: Path) -> None:
        np.savez(folder / "voice.npz", *(_said(sentence, lang) for sentence in sentences))

    key = f"benchmarks/voice-{lang}-{sum(map(len, sentences))}"
    return list(np.load(cached(key, record) / "voice.npz").values())


def _said(sentence: str, lang: str) -> Samples:
    if lang == "fr":
        command = ["espeak-ng", "-v", "fr", "-s", "150", "--stdout"]
    else:
        files = dict.fromkeys((VOICE, f"{VOICE}.json"))
        folder = cached("benchmarks/piper", lambda folder: fetch_files(*PIPER, files, folder))
        command = [sys.executable, "-m", "piper", "-m", str(folder / VOICE), "-f", "-"]
    done = subprocess.run(command, input=sentence.encode(), capture_output=True, check=True)
    samples = decoded(done.stdout)
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[loud[0] : loud[-1]]


def with_babble(clip: Samples, others: Sequence[Samples]) -> NDArray[np.floating]:
    """The other clips talk behind it, all at once and from start to end."""
    random, babble = np.random.default_rng(0), np.zeros(len(clip))
    for number in range(TALKERS):
        other = others[number % len(others)]
        babble += np.resize(np.roll(other / other.std(), random.integers(len(other))), len(clip))
    return clip + babble * clip.std() / babble.std() * 10 ** (-BABBLE_DECIBELS / 20)


def with_echo(clip: Samples) -> NDArray[np.floating]:
    """A room whose echo is as loud as the voice, as it is a few steps from the speaker."""
    times = np.arange(int(ECHO_SECONDS * RATE)) / RATE
    room = np.random.default_rng(0).normal(size=len(times)) * 1000 ** (-times / ECHO_SECONDS)
    room[: RATE // 200] = 0
    room /= np.linalg.norm(room)
    room[0] = 1
    return fftconvolve(clip, room) / 2


def pitched_up(clip: Samples) -> NDArray[np.floating]:
    """A smaller throat: pitch and formants rise together, and the pace stays."""
    ratio, graph = 2 ** (SEMITONES / 12), av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono"),
        graph.add("asetrate", str(round(RATE * ratio))),
        graph.add("aresample", str(RATE)),
        graph.add("atempo", str(1 / ratio)),
        graph.add("abuffersink"),
    ).configure()
    frame = av.AudioFrame.from_ndarray(clip[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    parts = []
    try:
        while True:
            parts.append(graph.pull().to_ndarray()[0])
    except EOFError:
        return np.concatenate(parts)


def noises() -> dict[str, NDArray[np.floating]]:
    """A minute of each."""
    random, ticks = np.random.default_rng(0), np.arange(60 * RATE) / RATE
    white = random.normal(0, 0.1, len(ticks))
    return {
        "silence": 0 * white,
        "hiss": white,
        "rumble": np.convolve(white, np.ones(60) / 8, "same"),
        "hum": 0.3 * np.sin(2 * np.pi * 100 * ticks) + white / 10,
        "knocks": 5 * white * np.exp(-30 * (ticks % 0.7)),
        "tune": 0.3 * np.sin(2 * np.pi * ticks * 220 * 2 ** ((ticks * 2 // 1 * 5 % 12) / 12)),
    }
