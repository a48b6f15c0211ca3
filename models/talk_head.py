"""Trains the head that tells table talk from the tale, and hears the moves that it calls."""

from dataclasses import replace

import numpy as np

from models.calibration import calibrate, report
from models.lines import Line
from models.material import Material
from models.networks import Head, Recipe
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.referee.talk.talk import GROUNDS, MOVES, Utterance

RECIPE = Recipe(("aside", *MOVES, "interrupt", *GROUNDS.values()), epochs=6, width=24, rate=5e-4)
_LOST_SENTENCE = 1.5  # how much worse than table talk that is let into the tale


def train_talk(material: Material) -> None:
    no_move = dict.fromkeys(MOVES, 0)
    lines = [
        replace(x, labels={**x.labels, **no_move}) if x.source == "tale" else x
        for x in material.talk
    ]
    cases = list(map(material.case, lines))
    head = Head(cases, RECIPE)
    head.save("talk")
    heard = [
        (line, said.clues(logits), 1 / len(_utterances(line)))
        for line, logits in zip(lines, head.logits(cases), strict=True)
        for said in _utterances(line)
    ]
    for output in ("aside", *MOVES):
        known = [each for each in heard if output in each[0].labels]
        labels = [line.labels[output] for line, _, _ in known]
        weights = [w * (1 if x.labels[output] else _LOST_SENTENCE) for x, _, w in known]
        chances = calibrate(output, [clues for _, clues, _ in known], labels, weights)
        report(output, [line.source for line, _, _ in known], labels, np.array(chances) > 0.5)


def _utterances(line: Line) -> list[Utterance]:
    return list(line.utterances) or [Utterance(line.text, line.lang, built_in_deck(line.lang))]
