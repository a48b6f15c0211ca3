"""Trains the heads on a story's thread: what to remember, and what the coherence score counts."""

from models.calibration import calibrate, report
from models.corpora import is_drawn
from models.lines import DAMAGES
from models.material import Material
from models.networks import Head, Recipe

MEMORABLE = Recipe(("memorable",), epochs=2, width=12, rate=5e-4)
THREAD = Recipe((*DAMAGES, "no story", "outcome"), epochs=4, width=24, rate=5e-4)
_ALL_OF = ("damaged", "plot", "no story", "tale")
_OTHERS = 0.25  # the share that is learnt from, of the sound sentences of stories and games
# The share of sentences that each output is calibrated to, in texts such as researchers score.
_SHARES = dict.fromkeys(DAMAGES, 0.1) | {"unfounded": 0.04, "no story": 0.3, "outcome": 0.3}


def train_memorable(material: Material) -> dict[tuple[str, ...], float]:
    """Gives how memorable each sentence is, by the tale up to it."""
    lines = [line for line in material.lines if line.source in ("story", "game", "tale")]
    cases = list(map(material.case, lines))
    head = Head(cases, MEMORABLE)
    head.save("memorable")
    logits = head.logits(cases)
    return {(*x.told, x.text): z["memorable"] for x, z in zip(lines, logits, strict=True)}


def train_thread(material: Material) -> None:
    lines = [
        line
        for line in material.lines
        if line.labels.keys() & set(THREAD.outputs)
        and (line.source in _ALL_OF or is_drawn(line.text, _OTHERS))
    ]
    cases = [material.case(line, 1 + any(map(line.labels.get, DAMAGES))) for line in lines]
    head = Head(cases, THREAD)
    head.save("thread")
    logits = head.logits(cases)
    for output in THREAD.outputs:
        known = [n for n, line in enumerate(lines) if output in line.labels]
        labels = [lines[n].labels[output] for n in known]
        clues = [{"head": logits[n][output]} for n in known]
        chances = calibrate(output, clues, labels, share=_SHARES[output])
        report(output, [lines[n].source for n in known], labels, chances > 0.5)
