"""The tale as a page to take home: who told what, and the line of cards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template
from rapidfuzz import fuzz

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import write_whole
from otp_referee.base.languages import tell
from otp_referee.base.messages import say
from otp_referee.base.text import fold, printable
from otp_referee.game.state import Laid, State
from otp_referee.game.view import View
from otp_referee.table.card_emoji import emoji
from otp_referee.table.marking import pieces

_MARKDOWN = re.compile(r"([\\`*_\[\]<>|~&#$])")
# A microphone may get a word of an Ending wrong, or cut it into a few sentences.
SAME_ENDING, _ENDING_SENTENCES = 85, 3


@dataclass(frozen=True)
class Book:
    """A passage is a teller and their words, cut where a card was laid on them."""

    lang: str
    title: str
    byline: str
    passages: list[tuple[str, list[tuple[str, Laid | None]]]]
    closing: str | None
    outcome: str
    line: list[tuple[Laid, str]]


def book(state: State, title: str | None = None) -> Book:
    lang, (echoes, closing) = state.setup.lang, ending_once(state)
    told = [(n, s) for n, s in enumerate(state.tale) if not s.struck and n not in echoes]
    passages = []
    for teller, sentences in groupby(told, key=lambda pair: pair[1].teller):
        cut: list[tuple[str, Laid | None]] = []
        for index, sentence in sentences:
            marks = [(e.span, e) for e in state.line if e.sentence == index and e.span]
            cut += [(" ", None)] * bool(cut) + pieces(sentence.text, marks)
        passages.append((teller, cut))
    *others, last = tellers(state)
    return Book(
        lang,
        title or say(lang, "table.book.title"),
        say(
            lang,
            f"table.book.{'byline' if others else 'byline_alone'}",
            others=", ".join(others),
            last=last,
        ),
        passages,
        closing,
        say(lang, f"table.book.{'winner' if state.winner else 'unfinished'}", player=state.winner),
        [(laid, _caption(laid, lang)) for laid in state.line],
    )


def tellers(state: State) -> list[str]:
    """Those at the table, and those who told something before they left."""
    told = (sentence.teller for sentence in state.tale if not sentence.struck)
    return list(dict.fromkeys([*state.players, *told]))


def ending_once(state: State | View) -> tuple[Sequence[int], str | None]:
    """A winner may say the Ending, then lay it down. Gives what to leave out, and what to add."""
    ending = fold(state.closing or "")
    told = [index for index, sentence in enumerate(state.tale) if not sentence.struck]
    if not (ending and told):
        return (), state.closing
    runs = [told[-count:] for count in range(1, _ENDING_SENTENCES + 1)]
    said = [fold(" ".join(state.tale[index].text for index in run)) for run in runs]
    likeness, run = max(zip((fuzz.ratio(ending, each) for each in said), runs, strict=True))
    if likeness >= SAME_ENDING:
        return (
            ((), None) if any(laid.sentence in run for laid in state.line) else (run, state.closing)
        )
    return (), None if ending in said[0] else state.closing


def as_html(books: Iterable[Book]) -> str:
    """One file, with no script and nothing to fetch. Each book starts a new sheet."""
    return _template().render(books=list(books), say=say, emoji=emoji)


def as_markdown(book: Book) -> str:
    blocks = [f"# {_plain(book.title)}", f"*{_plain(book.byline)}*"]
    for teller, cut in book.passages:
        told = "".join(f"**{_plain(text)}**" if laid else _plain(text) for text, laid in cut)
        blocks.append(f"*{_plain(teller)}* — {told}")
    if book.closing:
        blocks.append(f"> {_plain(book.closing)}")
    blocks.append(f"*{_plain(book.outcome)}*")
    if book.line:
        blocks.append(f"## {say(book.lang, 'table.book.line')}")
        blocks.append(
            "\n".join(
                f"{number}. **{_plain(laid.card.name)}** ({_plain(caption)})"
                for number, (laid, caption) in enumerate(book.line, 1)
            )
        )
    return "\n\n".join(blocks) + "\n"


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".md"):
        raise RefereeError(tell("table.book.bad_name", name=path))


def write(book: Book, path: Path, *, overwrite: bool = False) -> None:
    """As HTML or as Markdown, by the file's name."""
    check_name(path)
    page = as_markdown(book) if path.suffix.lower() == ".md" else as_html([book])
    write_whole(path, page.encode(), overwrite=overwrite)


@cache
def _template() -> Template:
    def shown(value: object) -> object:
        return printable(value) if isinstance(value, str) else value

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=shown, trim_blocks=True
    )
    return jinja.from_string(Path(__file__).with_name("storybook.html.jinja").read_text("utf-8"))


def _caption(laid: Laid, lang: str) -> str:
    key = "table.book.interrupted" if laid.interrupting else "table.book.played"
    category = say(lang, f"language.category.{laid.card.category}")
    return say(lang, key, category=category, player=laid.player)


def _plain(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", printable(text))
