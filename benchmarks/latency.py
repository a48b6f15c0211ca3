"""The whole command, as a table meets it: python -m benchmarks.latency [--long]

With --beside PYTHON, the verdicts of the release that this interpreter has are timed too.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from select import select
from statistics import median, quantiles

import psutil

from benchmarks.narration import GAME_WORDS, WORDS_A_SECOND, count_words, narration
from otp_referee import Referee
from otp_referee.base.languages import LANGUAGES

Latencies = dict[str, list[float]]
REFEREE = [sys.executable, "-m", "otp_referee"]


def _whole_process(command: list[object], rounds: int = 5) -> float:
    """The median, after one run that fills the caches."""
    times = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times[1:])


def watch(lang: str, words: int, referee: list[str] = REFEREE) -> list[float]:
    """Each sentence is sent once the last verdict is out. Gives the latencies, in ms."""
    sentences, latencies, peak = narration(lang, words), [], 0
    command = [*referee, "watch", "--lang", lang, "--json", "--format", "jsonl"]
    launch = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        verdicts = open(process.stdout.fileno(), "rb", closefd=False)  # noqa: SIM115
        for sentence in sentences:
            start = time.perf_counter() if latencies else launch
            process.stdin.write(json.dumps({"text": sentence}).encode() + b"\n")
            heard = ""
            while len(heard) < len("".join(sentence.split())):  # a line may hold two sentences
                heard += "".join(json.loads(verdicts.readline())["text"].split())
            latencies.append(1e3 * (time.perf_counter() - start))
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        process.stdin.close()
    speed = count_words(sentences) / WORDS_A_SECOND / (time.perf_counter() - launch)
    first, rest = latencies[0], latencies[1:]
    tenth = len(rest) // 10
    early = sum(rest[:tenth]) / count_words(sentences[1 : tenth + 1])
    late = sum(rest[-tenth:]) / count_words(sentences[-tenth:])
    print(
        f"watch {lang}, {words:,} words: first verdict {first / 1e3:.1f} s, then median "
        f"{median(rest):.0f} ms, 95th percentile {quantiles(rest, n=20)[-1]:.0f} ms; "
        f"{speed:.0f} x speech; peak {peak / 1e9:.2f} GB; "
        f"a word costs {late / early:.2f} times as much in the last tenth as in the first"
    )
    return rest


def on_a_terminal(lang: str) -> None:
    """How soon a typed sentence's elements show, ahead of its verdict."""
    if sys.platform == "win32":
        print("watch on a terminal: not measured, for lack of pseudo-terminals")
        return
    import os
    import pty

    ours, theirs = pty.openpty()
    sentences = [s for s in narration(lang) if s.count(".") == 1 and s.endswith(".")][:8]
    delays, start = [], time.perf_counter()
    with subprocess.Popen(
        [*REFEREE, "watch", "--lang", lang], stdin=theirs, stdout=theirs, stderr=theirs
    ) as process:
        for number, sentence in enumerate(sentences, 1):
            os.write(ours, sentence.encode() + b"\n")
            screen = b""
            while f"{number:>3}".encode() not in screen:
                if not select([ours], [], [], 30)[0]:
                    process.kill()
                    sys.exit(f"referee watch showed nothing of sentence {number}: {screen!r}")
                screen += os.read(ours, 65536)
            delays.append(1e3 * (time.perf_counter() - start))
            time.sleep(3)  # the time to say the next one
            start = time.perf_counter()
        process.kill()
    print(
        f"watch {lang} on a terminal: elements after {delays[0]:.0f} ms, "
        f"then median {median(delays[1:]):.1f} ms"
    )


def short_commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tale = Path(folder, "tale.txt")
        tale.write_text("\n".join(narration("fr")), "utf-8")
        commands = {
            "--help": ["--help"],
            "spot, 4,500 words": ["spot", tale, "--json"],
            "ask, an idiom": ["ask", "Loup", "Elle avait une faim de loup."],
            "ask, a synonym": ["ask", "King", "The old monarch left his castle."],
            "ask, a paraphrase": ["ask", "Miller", "She met the man who ground the corn."],
        }
        for name, arguments in commands.items():
            print(f"{name}: {_whole_process([*REFEREE, *arguments]):.2f} s")


def in_the_library(lang: str) -> None:
    """A disputed card in mid-game."""
    referee, sentences, disputes = Referee(lang), narration(lang)[:80], []
    for sentence in sentences[:60]:
        referee.remember(sentence)
    for sentence, card in zip(sentences[60:], referee.deck.cards, strict=False):
        referee.hear(sentence)
        start = time.perf_counter()
        referee.ask(card, sentence)
        disputes.append(1e3 * (time.perf_counter() - start))
    print(f"a disputed card, {lang}: median {median(disputes):.0f} ms, most {max(disputes):.0f} ms")


def main(long: bool = False, beside: str | None = None, words: int = GAME_WORDS) -> Latencies:
    print()
    latencies = {}
    for lang in LANGUAGES:
        if beside:
            print("beside: ", end="")
            watch(lang, words, [beside, "-I", "-m", "otp_referee"])
        latencies[lang] = watch(lang, words)
        on_a_terminal(lang)
        in_the_library(lang)
    short_commands()
    if long:
        watch("en", 10 * GAME_WORDS)
    return latencies


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="add a tale of 45,000 words")
    parser.add_argument("--beside", metavar="PYTHON")
    parser.add_argument("--words", type=int, default=GAME_WORDS)
    main(**vars(parser.parse_args()))
