"""Stories of any genre with their weak tellings, and texts that are no story, for the score."""

from collections.abc import Iterator, Mapping, Sequence

from models.corpora import Row, is_drawn, rows
from models.lines import WHOLE, Line
from models.roughness import roughened

_ROUGH = 0.45
# Cars and offices are at home in these, so absurdity is left unknown.
_FINE = WHOLE | dict.fromkeys(("nonsense", "stagnation", "listing"), 0.0)
_LABELS: Mapping[str | None, Mapping[str, float]] = {
    None: _FINE,
    "unfounded": {"unfounded": 1, "garbled": 0},
    "foreign": {"unfounded": 1, "foreign": 1, "garbled": 0},
    "idle": {"unfounded": 1, "foreign": 0},
    "garbled": {"unfounded": 1, "garbled": 1},
}


def as_typed(plot: Row, texts: Sequence[str]) -> Sequence[str]:
    """All the tellings of a plot are typed alike, so that the typing gives no fault away."""
    is_rough = plot["voice"] != "misspelt" and is_drawn(f"rough {plot['id']}", _ROUGH)
    return roughened(texts, plot["id"], plot["lang"]) if is_rough else texts


def plot_lines() -> Iterator[Line]:
    for plot in rows("plots"):
        name, weak = (plot["id"], plot["lang"], "plot"), plot["weak"]
        told = tuple(as_typed(plot, plot["sentences"]))
        for place, text in enumerate(told):
            yield Line(*name, told[:place], text, {**_FINE, "outcome": place == len(told) - 1})
        told = told[: weak["from"]]
        for text, fault in zip(as_typed(plot, weak["sentences"]), weak["faults"], strict=True):
            labels = {**_LABELS[fault], "no story": 0} | ({"outcome": 0} if fault else {})
            yield Line(*name, told, text, labels, "weak")
            told += (text,)


def non_story_lines() -> Iterator[Line]:
    for row in rows("non-stories"):
        for place, text in enumerate(row["sentences"]):
            told = tuple(row["sentences"][:place])
            yield Line(row["id"], row["lang"], "no story", told, text, {"no story": 1})
