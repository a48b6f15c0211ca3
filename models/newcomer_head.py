"""Trains the head that says whether a noun or a name brings someone new into the tale."""

from collections.abc import Iterator

from models.calibration import calibrate, report
from models.corpora import rows
from models.lines import Line
from models.material import Material
from models.networks import Case, Head, Recipe
from otp_referee.nlp.models import shared_models
from otp_referee.referee.cast.entrances import SURE, Entrance, entrances
from otp_referee.referee.rulings.mention import tokens_of

RECIPE = Recipe(("newcomer",), poolings=(0, 0, 0, 1), epochs=12, width=32, rate=5e-4, dropout=0.5)


def train_newcomer(material: Material) -> None:
    known = list(_labelled(material))
    cases = [
        Case(
            material.states(line.passage),
            {"newcomer": is_new},
            line.group,
            tokens_of(entrance.span, material.spans(line)),
        )
        for line, entrance, is_new in known
    ]
    head = Head(cases, RECIPE)
    head.save("newcomer")
    pairs = zip(known, head.logits(cases), strict=True)
    clues = [entrance.clues(logits["newcomer"]) for (_, entrance, _), logits in pairs]
    labels = [is_new for _, _, is_new in known]
    chances = calibrate("newcomer", clues, labels)
    report("newcomer", [line.lang for line, _, _ in known], labels, chances >= SURE)


def _labelled(material: Material) -> Iterator[tuple[Line, Entrance, bool]]:
    kinds = {(row["story"], row["at"], *row["span"]): row["kind"] for row in rows("entrances")}
    tales: dict[str, list[Line]] = {story: [] for story, *_ in kinds}
    for line in material.lines:
        if line.group in tales and line.source in ("game", "story") and line.telling == "sound":
            tales[line.group].append(line)
    for name, lines in tales.items():
        texts, lang = dict(enumerate(line.text for line in lines)), lines[0].lang
        for each in entrances(texts, shared_models().parser(lang), lang):
            if kind := kinds.get((name, each.sentence, *each.span)):
                yield lines[each.sentence], each, kind == "new"
