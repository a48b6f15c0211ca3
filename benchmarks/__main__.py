"""`make bench`: the matcher beside its peers, then the whole command, with a plot."""

import os
import sys
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks import latency, matcher, reader

PLOT = Path("build/bench.png")


def plot(speeds: dict[str, dict[str, float]], latencies: dict[str, list[float]]) -> None:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    for shift, (lang, by_name) in enumerate(speeds.items()):
        places = [n + 0.4 * shift - 0.2 for n in range(len(by_name))]
        left.barh(places, list(by_name.values()), 0.4, label=lang, log=True)
        left.set_yticks(range(len(by_name)), list(by_name))
        right.ecdf(latencies[lang], label=lang)
    left.invert_yaxis()
    left.set(title="Matching", xlabel="words a second")
    right.set(title="A full verdict", xlabel="milliseconds", ylabel="share of sentences", xlim=0)
    right.legend()
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT, dpi=110)
    print(f"\nPlot: {PLOT}")


if __name__ == "__main__":
    plot(matcher.main(sys.argv[1:]), latency.main(beside=os.environ.get("BESIDE")))
    reader.main()
