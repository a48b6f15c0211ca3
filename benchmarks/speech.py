"""How well and how fast speech is heard. French needs espeak-ng.

python -m benchmarks.speech live en      a synthetic voice, in real time, through `referee listen`
    --voices DIR                         that language's clips instead
    --most N                             only the first sentences
python -m benchmarks.speech voices DIR   word error rate on LANG-*.wav, each with its .txt
    --clean                              without babble, echo and a higher pitch
python -m benchmarks.speech noise        sentences heard in a minute of silence or of noise

`--python COMMAND`, before the measure, runs `live` or `voices` on another release.
Babble, echo and pitch only stand in for a real table and for children, who are not measured.
"""

import argparse
import json
import os
import re
import shlex
import struct
import subprocess
import sys
import termios
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jiwer
import numpy as np
import psutil

from benchmarks import sounds
from otp_referee.base.text import fold, words
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.matching.matcher import deck_matcher
from otp_referee.speech import Listener
from otp_referee.speech.recogniser import recognise
from otp_referee.speech.sound import RATE, Samples

TALES = Path(__file__).parent / "spoken-tales"
# Seconds of quiet before each sentence, and before these two.
BREATH, GAPS = 0.7, {8: 3.0, 16: 7.0}
LEAD_IN = 15.0  # The models load meanwhile.
BLOCK = RATE // 20
TRANSCRIBE = """
import sys
from otp_referee.speech import listen
for clip in sys.argv[2:]:
    print(*(sentence.text for sentence in listen(clip, lang=sys.argv[1])))
"""


def clips(folder: Path, lang: str) -> tuple[list[str], list[Samples]]:
    paths = sorted(folder.glob(f"{lang}-*.wav"))
    said = [path.with_suffix(".txt").read_text("utf-8") for path in paths]
    return said, [sounds.decoded(path.read_bytes()) for path in paths]


def error_rate(said: list[str], heard: list[str]) -> float:
    plain = ([" ".join(words(text)) for text in texts] for texts in (said, heard))
    return float(jiwer.wer(*plain))


def voices(python: list[str], folder: Path, clean: bool) -> None:
    for lang in ("en", "fr"):
        said, clear = clips(folder, lang)
        kinds: dict[str, Iterable[Any]] = {"clean": clear}
        if not clean:
            others = (clear[:n] + clear[n + 1 :] for n in range(len(clear)))
            kinds["babble"] = map(sounds.with_babble, clear, others)
            kinds["echo"] = map(sounds.with_echo, clear)
            kinds["pitched up"] = map(sounds.pitched_up, clear)
        print(f"{lang}: word error rate on {sum(len(words(text)) for text in said)} words")
        for kind, altered in kinds.items():
            with TemporaryDirectory() as scratch:
                paths = [sounds.save(s, Path(scratch, f"{n}.wav")) for n, s in enumerate(altered)]
                heard = subprocess.check_output([*python, "-c", TRANSCRIBE, lang, *paths])
            print(f"  {kind:<12}{error_rate(said, heard.decode().splitlines()):.3f}", flush=True)


def noise(python: list[str]) -> None:
    for name, sound in sounds.noises().items():
        with Listener() as listener:
            listener.push(sounds.pcm(sound))
        print(f"{name}: {[sentence.text for sentence in listener]}")


def live(python: list[str], lang: str, voices: Path | None, most: int | None) -> None:
    if voices:
        said, parts = clips(voices, lang)
    else:
        said = (TALES / f"{lang}.txt").read_text("utf-8").splitlines()
        parts = sounds.spoken(said, lang)
    said, sound, timed, ends = said[:most], np.zeros(0, np.float32), [], []
    for index, part in enumerate(parts[:most]):
        sound = np.pad(sound, (0, int(RATE * (GAPS.get(index, BREATH) if index else LEAD_IN))))
        # No clip comes with its words' times, so they are those of a hearing at leisure.
        timed.append(recognise(part, len(sound) / RATE, lang))
        sound = np.concatenate([sound, part])
        ends.append(min(timed[-1][-1].end, len(sound) / RATE) if voices else len(sound) / RATE)
    verdicts, screens, memory = played(python, lang, np.pad(sound, (0, 5 * RATE)))

    heard = [verdict["text"] for verdict, _ in verdicts]
    print(f"{ends[-1] - LEAD_IN:.0f} s, {len(said)} sentences, {len(heard)} verdicts")
    silences = [v["start"] for v, _ in verdicts for c in v["challenges"] if c["kind"] == "silence"]
    print(f"gaps end at {[round(ends[n - 1] + s, 1) for n, s in GAPS.items() if n < len(ends)]}")
    print(f"silences raised at {silences}")
    # From the end of each sentence to the first verdict that reaches it.
    ruled = [next((at for v, at in verdicts if v["end"] > end - 0.7), np.inf) for end in ends]
    show("last word to verdict", np.subtract(ruled, ends))

    screens = sorted([*screens, *((at, verdict["text"]) for verdict, at in verdicts)])
    matcher, lags, card_lags = deck_matcher(built_in_deck(lang).cards, lang), [], []
    for sentence, end, last in zip(timed, ends, ruled, strict=True):
        shown = [(at, text) for at, text in screens if sentence[0].start < at <= last]
        for count, word in enumerate(sentence, 1):
            so_far = " ".join(each.text for each in sentence[:count])
            said_at, bare = min(word.end, end), f" {fold(word.text)} "
            times = f" {fold(so_far)} ".count(bare)
            seen = (
                at
                for at, text in shown
                if at > word.start and f" {fold(text)} ".count(bare) >= times
            )
            lags.append(next(seen, last) - said_at)
            for found in matcher.spot(" ".join(each.text for each in sentence)):
                if len(so_far) - len(word.text) < found.span[1] <= len(so_far):
                    seen = (
                        at
                        for at, text in shown
                        if at > word.start and found.card in [s.card for s in matcher.spot(text)]
                    )
                    card_lags.append(next(seen, last) - said_at)
    show("word to screen", lags)
    show("card to screen", card_lags)
    print(f"peak memory {memory / 1e9:.2f} GB")

    there, found, drafted = (
        {each.card.name for text in texts for each in matcher.spot(text)}
        for texts in (said, heard, [text for _, text in screens])
    )
    print(f"word error rate {error_rate([' '.join(said)], [' '.join(heard)]):.3f}")
    print(f"cards found {len(there & found)}/{len(there)}; missed {sorted(there - found)}")
    print(
        f"cards invented {sorted(found - there)}; in drafts only {sorted(drafted - found - there)}"
    )


def show(measure: str, delays: Any) -> None:
    median, most, worst = np.quantile(delays, [0.5, 0.9, 1], method="higher")
    quick = np.mean(np.less_equal(delays, 1))
    print(
        f"{measure}: median {median:.2f} s, nine in ten {most:.2f} s, worst {worst:.2f} s;"
        f" {quick:.0%} of {len(delays)} within 1 s"
    )


def played(
    python: list[str], lang: str, sound: Samples
) -> tuple[list[tuple[Any, float]], list[tuple[float, str]], int]:
    """The verdicts and the drafts, each with its time, and the most memory that was held."""
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 1000))
    command = [*python, "-m", "otp_referee", "listen", "-", "--json", "--lang", lang]
    pipe, drafts, memory = subprocess.PIPE, [], [0]
    process = psutil.Popen(
        command, stdin=pipe, stdout=pipe, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    began = time.monotonic()

    def play() -> None:
        form = struct.pack("<IHHIIHH", 16, 1, 1, RATE, 2 * RATE, 2, 16)
        with process.stdin as speaker:
            speaker.write(b"RIFF\xff\xff\xff\xffWAVEfmt " + form + b"data\xff\xff\xff\xff")
            for start in range(0, len(sound), BLOCK):
                time.sleep(max(0, began + (start + BLOCK) / RATE - time.monotonic()))
                speaker.write(sounds.pcm(sound[start : start + BLOCK]))
                speaker.flush()
                memory.append(process.memory_info().rss)

    def watch() -> None:
        with suppress(OSError):  # the terminal closes with the command
            while written := os.read(screen, 1 << 16).decode(errors="replace"):
                at = time.monotonic() - began
                for line in written.split("\r\x1b[K"):
                    if line.startswith("  … "):
                        drafts.append((at, re.sub(r"[][…]", "", line).strip()))
                    elif line.strip():
                        print(f"at {at:.1f} s: {line.strip()}")

    for job in (play, watch):
        threading.Thread(target=job).start()
    verdicts = [(json.loads(line), time.monotonic() - began) for line in process.stdout]
    if process.wait():
        sys.exit("referee listen failed")
    return verdicts, drafts, max(memory)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--python", type=shlex.split, default=[sys.executable])
    measures = parser.add_subparsers(required=True)
    commands = {each: measures.add_parser(each.__name__) for each in (live, voices, noise)}
    for measure, command in commands.items():
        command.set_defaults(measure=measure)
    commands[live].add_argument("lang")
    commands[live].add_argument("--voices", type=Path)
    commands[live].add_argument("--most", type=int)
    commands[voices].add_argument("folder", type=Path)
    commands[voices].add_argument("--clean", action="store_true")
    options = vars(parser.parse_args())
    # -P: the other release must not find this checkout in the current folder.
    options["python"] += ["-P"] * (options["python"] != [sys.executable])
    options.pop("measure")(**options)
