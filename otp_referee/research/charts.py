"""Small charts as inline SVG, so that a page needs no script and no other file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from statistics import quantiles

from otp_referee.base.text import excerpt, printable
from otp_referee.research.tables import Fields

_WIDTH, _LABELS, _ROW = 720, 150, 20
_PLOT = _WIDTH - _LABELS - 20
_BARS = 3 * _ROW
_MOST_CHARACTERS = 8
_INK, _FAULT = "#3b78b5", "#d1453b"


def safe(text: object) -> str:
    return escape(printable(str(text)))


def timeline(sentences: Sequence[Fields], at_fault: set[int], title: str, novelty: str) -> str:
    """A bar of novelty for each sentence, then a row for each of the main characters."""
    step = _PLOT / len(sentences)

    def mark(place: int, top: float, height: float, colour: str) -> str:
        tip = safe(f"{sentences[place]['index'] + 1}. {excerpt(sentences[place]['text'], 60)}")
        box = f'x="{_LABELS + place * step:.1f}" y="{top:.1f}" width="{0.85 * step:.2f}"'
        return f'<rect {box} height="{height:.1f}" fill="{colour}"><title>{tip}</title></rect>'

    shapes = [_label(novelty, _BARS - 4)]
    for place, sentence in enumerate(sentences):
        height = max(2, _BARS * sentence["novelty"])
        colour = _FAULT if sentence["index"] in at_fault else _INK
        shapes.append(mark(place, _BARS - height, height, colour))
    cast = Counter(name for each in sentences for name in each["characters"])
    for row, (name, _) in enumerate(cast.most_common(_MOST_CHARACTERS)):
        top = _BARS + 10 + row * _ROW
        shapes.append(_label(name, top + 11))
        present = (n for n, each in enumerate(sentences) if name in each["characters"])
        shapes += [mark(place, top, 12, "#c08a2b") for place in present]
    return _svg(shapes, _BARS + 10 + _ROW * min(len(cast), _MOST_CHARACTERS), title)


def boxes(groups: Mapping[str, Sequence[float]], title: str) -> str:
    """The range, quartiles and median of each group, on an axis from 0 to 1."""
    bottom, shapes = len(groups) * (_ROW + 6), []
    for tick in range(0, 11, 2):
        x = _LABELS + _PLOT * tick / 10
        shapes.append(f'<path d="M{x} 0V{bottom}" stroke="#8884"/>')
        shapes.append(f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">{tick / 10}</text>')
    for row, (name, scores) in enumerate(groups.items()):
        middle = quantiles(scores, method="inclusive") if scores[1:] else [scores[0]] * 3
        low, first, median, third, high = (
            round(_LABELS + _PLOT * value, 1) for value in (min(scores), *middle, max(scores))
        )
        top = row * (_ROW + 6) + 4
        shapes += [
            _label(f"{excerpt(name, 16)} ({len(scores)})", top + 12, 30),
            f'<path d="M{low} {top + 8}H{high}" stroke="{_INK}"/>',
            f'<path d="M{first} {top}H{third}v16H{first}z" fill="{_INK}" opacity=".6"/>',
            f'<path d="M{median} {top}v16" stroke="currentColor" stroke-width="2">'
            f"<title>{middle[1]:.2f}</title></path>",
        ]
    return _svg(shapes, bottom + 20, title)


def _label(text: str, y: float, limit: int = 20) -> str:
    return f'<text x="{_LABELS - 8}" y="{y}" text-anchor="end">{safe(excerpt(text, limit))}</text>'


def _svg(shapes: list[str], height: int, title: str) -> str:
    opening = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{safe(title)}"'
    return f'{opening} font-size="12" fill="currentColor">{"".join(shapes)}</svg>'
