"""How well and how fast speech is heard. French needs espeak-ng.

python -m benchmarks.speech live en      a synthetic voice, in real time, through `referee listen`
python -m benchmarks.speech voices DIR   word error rate on LANG-*.wav, each with its .txt
python -m benchmarks.speech noise        sentences heard in a minute of silence or of noise
"""

import argparse
import io
import json
import statistics
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path

import jiwer
import numpy as np
from faster_whisper import decode_audio
from numpy.typing import NDArray

from otp_referee.base.cache import cached
from otp_referee.base.downloads import fetch_files
from otp_referee.base.text import words
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.matching.matcher import Matcher
from otp_referee.speech import Listener, listen
from otp_referee.speech.sound import RATE, Samples

TALES = Path(__file__).parent / "spoken-tales"
PIPER = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# Seconds of quiet before each sentence, and before these two.
BREATH, GAPS = 0.7, {8: 3.0, 16: 7.0}
LEAD_IN = 15.0  # The models load meanwhile.
BLOCK = RATE // 20


def spoken(sentence: str, lang: str) -> Samples:
    """Piper speaks English and espeak-ng French."""
    if lang == "fr":
        command = ["espeak-ng", "-v", "fr", "-s", "150", "--stdout"]
    else:
        files = dict.fromkeys((VOICE, f"{VOICE}.json"))
        folder = cached("benchmarks/piper", lambda folder: fetch_files(*PIPER, files, folder))
        command = [sys.executable, "-m", "piper", "-m", str(folder / VOICE), "-f", "-"]
    wav = subprocess.run(command, input=sentence.encode(), capture_output=True, check=True).stdout
    samples: Samples = decode_audio(io.BytesIO(wav))
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[loud[0] : loud[-1]]


def told(sentences: list[str], lang: str) -> tuple[Samples, list[float]]:
    """The tale's sound, and when each sentence ends."""

    def record(folder: Path) -> None:
        np.savez(folder / "voice.npz", *(spoken(sentence, lang) for sentence in sentences))

    key = f"benchmarks/voice-{lang}-{sum(map(len, sentences))}"
    parts: list[Samples] = []
    ends = []
    for index, voice in enumerate(np.load(cached(key, record) / "voice.npz").values()):
        quiet = GAPS.get(index, BREATH) if index else LEAD_IN
        parts += [np.zeros(int(quiet * RATE), np.float32), voice]
        ends.append(sum(map(len, parts)) / RATE)
    return np.concatenate([*parts, np.zeros(3 * RATE, np.float32)]), ends


def pcm(samples: NDArray[np.floating]) -> bytes:
    return bytes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


def error_rate(said: list[str], heard: list[str]) -> float:
    plain = ([" ".join(words(text)) for text in texts] for texts in (said, heard))
    return float(jiwer.wer(*plain))


def live(lang: str) -> None:
    sentences = (TALES / f"{lang}.txt").read_text("utf-8").splitlines()
    sound, ends = told(sentences, lang)
    command = [sys.executable, "-m", "otp_referee", "listen", "-", "--json", "--lang", lang]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
    assert process.stdin and process.stdout and process.stderr
    speaker, errors, began = process.stdin, process.stderr, time.monotonic()

    def play() -> None:
        form = struct.pack("<IHHIIHH", 16, 1, 1, RATE, 2 * RATE, 2, 16)
        with speaker:
            speaker.write(b"RIFF\xff\xff\xff\xffWAVEfmt " + form + b"data\xff\xff\xff\xff")
            for start in range(0, len(sound), BLOCK):
                time.sleep(max(0, began + (start + BLOCK) / RATE - time.monotonic()))
                speaker.write(pcm(sound[start : start + BLOCK]))
                speaker.flush()

    def relay() -> None:
        for line in errors:
            print(f"at {time.monotonic() - began:.1f} s: {line.decode().strip()}")

    for job in (play, relay):
        threading.Thread(target=job).start()
    timed = [(json.loads(line), time.monotonic() - began) for line in process.stdout]
    if process.wait():
        sys.exit("referee listen failed")
    heard = [verdict["text"] for verdict, _ in timed]
    # From the true end of each sentence to the first verdict that reaches it.
    delays = [
        next((at for verdict, at in timed if verdict["end"] > end - 0.5), float("inf")) - end
        for end in ends
    ]
    silences = [v["start"] for v, _ in timed for c in v["challenges"] if c["kind"] == "silence"]
    print(f"{ends[-1] - LEAD_IN:.0f} s, {len(sentences)} sentences, {len(heard)} verdicts")
    print(f"gaps end at { ({gap: round(ends[n - 1] + gap, 1) for n, gap in GAPS.items()}) }")
    print(f"silences raised at {silences}")
    print(f"delay: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s")
    compare(sentences, heard, lang)


def compare(said: list[str], heard: list[str], lang: str) -> None:
    matcher = Matcher(built_in_deck(lang).cards, lang)
    there, found = (
        {each.card.name for text in texts for each in matcher.spot(text)} for texts in (said, heard)
    )
    print(f"word error rate {error_rate([' '.join(said)], [' '.join(heard)]):.3f}")
    print(f"cards found {len(there & found)}/{len(there)}; missed {sorted(there - found)}")
    print(f"cards invented {sorted(found - there)}")


def voices(folder: Path) -> None:
    for lang in ("en", "fr"):
        clips = sorted(folder.glob(f"{lang}-*.wav"))
        said = [clip.with_suffix(".txt").read_text("utf-8") for clip in clips]
        heard = [" ".join(each.text for each in listen(clip, lang=lang)) for clip in clips]
        count = sum(len(words(text)) for text in said)
        print(f"{lang}: word error rate {error_rate(said, heard):.3f} on {count} words")


def noise() -> None:
    random, ticks = np.random.default_rng(0), np.arange(60 * RATE) / RATE
    white = random.normal(0, 0.1, len(ticks))
    sounds = {
        "silence": 0 * white,
        "hiss": white,
        "rumble": np.convolve(white, np.ones(60) / 8, "same"),
        "hum": 0.3 * np.sin(2 * np.pi * 100 * ticks) + white / 10,
        "knocks": 5 * white * np.exp(-30 * (ticks % 0.7)),
        "tune": 0.3 * np.sin(2 * np.pi * ticks * 220 * 2 ** ((ticks * 2 // 1 * 5 % 12) / 12)),
    }
    for name, sound in sounds.items():
        with Listener() as listener:
            listener.push(pcm(sound))
        print(f"{name}: {[sentence.text for sentence in listener]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    measures = parser.add_subparsers(required=True)
    for measure, arguments in ((live, {"lang": str}), (voices, {"folder": Path}), (noise, {})):
        command = measures.add_parser(measure.__name__)
        command.set_defaults(measure=measure)
        for name, kind in arguments.items():
            command.add_argument(name, type=kind)
    options = vars(parser.parse_args())
    options.pop("measure")(**options)
