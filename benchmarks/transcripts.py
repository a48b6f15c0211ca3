"""Time and peak memory of `referee spot` as a transcript grows."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

TALE = (Path(__file__).parent / "spoken-tales/fr.txt").read_text("utf-8").splitlines()
SPOT = [sys.executable, "-m", "otp_referee", "spot", "--json"]


def clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"


def segment(n: int, text: str) -> str:
    return json.dumps({"start": 5 * n, "end": 5 * n + 4, "text": text})


# What opens the file, how each sentence is written, and what closes it.
FORMS: dict[str, tuple[str, Callable[[int, str], str], str]] = {
    "plain": ("", lambda n, text: f"{text}\n", ""),
    "srt": ("", lambda n, text: f"{n}\n{clock(5 * n)} --> {clock(5 * n + 4)}\n{text}\n\n", ""),
    "whisper-json": ('{"segments": [', lambda n, text: f"{',' * bool(n)}{segment(n, text)}", "]}"),
}


def pieces(form: str, size: int) -> Iterator[str]:
    opening, write, closing = FORMS[form]
    yield opening
    for n, text in enumerate(cycle(TALE)):
        yield (piece := write(n, text))
        if (size := size - len(piece.encode())) <= 0:
            break
    yield closing


def measure(path: Path) -> tuple[float, int]:
    """Seconds, and the most memory seen in bytes."""
    began, peak = time.perf_counter(), 0
    process = psutil.Popen([*SPOT, str(path)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        sys.exit("referee spot failed")
    return time.perf_counter() - began, peak


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, nargs="+", default=[0.025, 1, 50])
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    options = parser.parse_args()
    subprocess.run(SPOT, input=TALE[0].encode(), capture_output=True, check=True)  # compiles
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "transcript")
        for form in options.forms:
            for megabytes in options.megabytes:
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(pieces(form, int(megabytes * 1e6)))
                seconds, peak = measure(path)
                print(
                    f"{form:13}{megabytes:7g} MB {seconds:7.2f} s {peak / 1e6:5.0f} MB", flush=True
                )
