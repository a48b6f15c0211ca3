"""The tale as a page to take home: who told what, and the line of cards."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.messages import say
from otp_referee.base.text import printable
from otp_referee.game.state import Laid, State
from otp_referee.table.saved import write_whole

_MARKDOWN = re.compile(r"([\\`*_\[\]<>|~&#$])")

# A stretch of a sentence, and the card that it paid for.
_Piece = tuple[str, Laid | None]


def as_markdown(state: State, title: str | None = None) -> str:
    lang = state.setup.lang
    blocks = [f"# {_plain(title or say(lang, 'table.book.title'))}", f"*{_plain(_byline(state))}*"]
    for teller, pieces in _passages(state):
        told = "".join(f"**{_plain(text)}**" if laid else _plain(text) for text, laid in pieces)
        blocks.append(f"*{_plain(teller)}* — {told}")
    if state.closing:
        blocks.append(f"> {_plain(state.closing)}")
    blocks.append(f"*{_plain(_outcome(state))}*")
    if state.line:
        blocks.append(f"## {say(lang, 'table.book.line')}")
        blocks.append(
            "\n".join(
                f"{number}. **{_plain(laid.card.name)}** ({_plain(_caption(laid, lang))})"
                for number, laid in enumerate(state.line, 1)
            )
        )
    return "\n\n".join(blocks) + "\n"


def as_html(state: State, title: str | None = None) -> str:
    """One file, with no script and nothing to fetch."""
    lang = state.setup.lang
    passages = "\n".join(
        f"<section><h2>{_html(teller)}</h2><p>{''.join(map(_marked, pieces))}</p></section>"
        for teller, pieces in _passages(state)
    )
    cards = "\n".join(
        f'<li style="--colour:{laid.card.category.colour}"><b>{_html(laid.card.name)}</b>'
        f"<small>{_html(_caption(laid, lang))}</small></li>"
        for laid in state.line
    )
    return Template(Path(__file__).with_name("storybook.html").read_text("utf-8")).substitute(
        lang=lang,
        title=_html(title or say(lang, "table.book.title")),
        byline=_html(_byline(state)),
        passages=passages,
        closing=_html(state.closing or ""),
        outcome=_html(_outcome(state)),
        line=_html(say(lang, "table.book.line")) if cards else "",
        cards=cards,
    )


def write(state: State, path: Path, title: str | None = None) -> None:
    """As HTML or as Markdown, by the file's name."""
    forms = {".html": as_html, ".htm": as_html, ".md": as_markdown}
    form = forms.get(path.suffix.lower())
    if not form:
        raise RefereeError(tell("table.book.bad_name", name=path))
    write_whole(path, form(state, title).encode())


def _passages(state: State) -> Iterator[tuple[str, list[_Piece]]]:
    told = [(index, sentence) for index, sentence in enumerate(state.tale) if not sentence.struck]
    for teller, sentences in groupby(told, key=lambda pair: pair[1].teller):
        pieces: list[_Piece] = []
        for index, sentence in sentences:
            pieces += [(" ", None)] * bool(pieces)
            position = 0
            marks = [
                (laid.span, laid) for laid in state.line if laid.sentence == index and laid.span
            ]
            for (start, end), laid in sorted(marks, key=lambda mark: mark[0]):
                if position <= start < end:
                    pieces += [(sentence.text[position:start], None)]
                    pieces += [(sentence.text[start:end], laid)]
                    position = end
            pieces.append((sentence.text[position:], None))
        yield teller, pieces


def _byline(state: State) -> str:
    *others, last = state.setup.players
    return say(state.setup.lang, "table.book.byline", others=", ".join(others), last=last)


def _outcome(state: State) -> str:
    key = "table.book.winner" if state.winner else "table.book.unfinished"
    return say(state.setup.lang, key, player=state.winner)


def _caption(laid: Laid, lang: str) -> str:
    key = "table.book.interrupted" if laid.interrupting else "table.book.played"
    category = say(lang, f"language.category.{laid.card.category}")
    return say(lang, key, category=category, player=laid.player)


def _marked(piece: _Piece) -> str:
    text, laid = piece
    if not laid:
        return _html(text)
    return f'<mark style="--colour:{laid.card.category.colour}">{_html(text)}</mark>'


def _html(text: str) -> str:
    return escape(printable(text))


def _plain(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", printable(text))
