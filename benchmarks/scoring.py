"""Speed and memory of `referee score`, beside `watch`: python -m benchmarks.scoring [STORIES...]

By default, 200 and then 2,000 stories of five sentences.
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from models.corpora import rows, told_in

REFEREE = [sys.executable, "-m", "otp_referee"]
SENTENCES = 5
_WATCHED = 30  # stories
_PROJECTED = 50_000


class Cost(NamedTuple):
    """`pace` is in lines a second, from the first line on: it leaves out the models' loading."""

    seconds: float
    pace: float
    gigabytes: float


def stories(count: int) -> list[list[str]]:
    """Stretches of the project's English narrations. None comes twice, so no cache helps."""
    told = [list(told_in(game)) for game in rows("games") if game["lang"] == "en"]
    found = [
        s[n : n + SENTENCES] for s in told for n in range(0, len(s) - SENTENCES + 1, SENTENCES)
    ]
    Random(0).shuffle(found)
    # Past the corpus's size, a word is added to each sentence so that it is still new.
    rounds = (
        [f"{'Then ' * turn}{sentence}" for sentence in story]
        for turn in range(count)
        for story in found
    )
    return list(islice(rounds, count))


def cost(records: list[dict[str, object]], *command: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.jsonl")
        file.write_text("".join(json.dumps(row) + "\n" for row in records), "utf-8")
        arguments = [*REFEREE, *command, str(file), "--lang", "en", "--json"]
        start, times, peak = time.perf_counter(), [], 0
        with psutil.Popen(arguments, stdout=subprocess.PIPE) as process:
            for _ in process.stdout:
                times.append(time.perf_counter())
                peak = max(peak, process.memory_info().rss)
        if process.returncode:
            sys.exit(f"referee {command[0]} failed")
    return Cost(times[-1] - start, (len(times) - 1) / (times[-1] - times[0]), peak / 1e9)


def main(sizes: list[int]) -> None:
    lines = [{"text": sentence} for story in stories(_WATCHED) for sentence in story]
    watched = cost(lines, "watch")
    print(f"watch, {len(lines)} sentences in one narration: {watched.pace:.1f} sentences a second")
    for size in sizes:
        scored = cost([{"sentences": story} for story in stories(size)], "score")
        print(
            f"score, {size:,} stories: {scored.seconds:.0f} s, {scored.pace:.2f} stories a second, "
            f"{SENTENCES * scored.pace / watched.pace:.1f} x watch, "
            f"peak {scored.gigabytes:.2f} GB; "
            f"{_PROJECTED:,} would take {_PROJECTED / scored.pace / 3600:.1f} h",
            flush=True,
        )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [200, 2000])
