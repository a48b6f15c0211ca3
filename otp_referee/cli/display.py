"""Verdicts on a terminal. Without colour, brackets and words carry the same meaning."""

import os
import shutil
import sys
from collections.abc import Iterable

from otp_referee.base.messages import say
from otp_referee.base.text import Span, printable
from otp_referee.cards.card import Category
from otp_referee.referee.verdict import Verdict

_BOLD, _DIM, _RED, _GREEN = "1", "2", "1;31", "32"
_COLOURS = dict(zip(Category, (178, 35, 208, 33, 135), strict=True))


class Display:
    """Plain escape codes: Rich would take longer to import than `spot` takes to run."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.is_terminal = sys.stdout.isatty()
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self._colour = self.is_terminal and not plain
        if self._colour and sys.platform == "win32":
            os.system("")  # turns escape codes on in an old console

    def sentence(
        self, index: int, speaker: str | None, text: str, elements: Iterable[tuple[Span, Category]]
    ) -> None:
        """Sentences are numbered from 1 here, as reasons cite them."""
        line = self._paint(f"{index + 1:>3}", _DIM) + " "
        line += self._paint(f"{speaker}: ", _BOLD) if speaker else ""
        position = 0
        for (start, end), category in sorted(elements):
            if start >= position:
                words = text[start:end] if self._colour else f"[{text[start:end]}]"
                line += printable(text[position:start]) + self.element(words, category)
                position = end
        print(line + printable(text[position:]), flush=True)

    def table_talk(self, index: int, speaker: str | None, text: str) -> None:
        """Dimmed, or named for what it is where there is no colour."""
        label = "" if self._colour else f"({say(self.lang, 'rulings.display.aside')}) "
        said = f"{speaker}: {text}" if speaker else text
        print(self._paint(f"{index + 1:>3} {label}{said}", _DIM), flush=True)

    def take_back(self, index: int, speaker: str | None, text: str) -> None:
        """Rub out the sentence that has just been shown. Without escape codes, it stays."""
        if self._colour:
            width = len(printable(f"{index + 1:>3} {f'{speaker}: ' if speaker else ''}{text}"))
            print(f"\x1b[{-(-width // shutil.get_terminal_size().columns)}F\x1b[J", end="")

    def move(self, text: str) -> None:
        print(f"      {self._paint(f'* {text}', _BOLD)}", flush=True)

    def line(self, text: str) -> None:
        print(f"  {printable(text)}", flush=True)

    def note(self, text: str) -> None:
        print(f"      {self._paint(text, _DIM)}", flush=True)

    def title(self, text: str) -> None:
        print(f"\n{self._paint(text, _BOLD)}", flush=True)

    def element(self, text: str, category: Category) -> str:
        return self._paint(text, f"1;38;5;{_COLOURS[category]}")

    def rulings(self, verdict: Verdict, hands_known: bool) -> None:
        """What comes under a sentence."""
        for mention in verdict.mentions:
            category = say(self.lang, f"language.category.{mention.category}")
            use = say(
                self.lang, f"rulings.display.{'important' if mention.important else 'passing'}"
            )
            label = f" ({category})" if hands_known else f" ({category}, {use})"
            card = self.element(mention.card, mention.category)
            print(f"      {card}{label} {self._paint(mention.reason, _DIM)}")
            for suggestion in verdict.suggestions:
                if suggestion.card == mention.card:
                    move = suggestion.reason.removesuffix(mention.reason).strip()
                    print(f"      {self._paint(f'> {move}', _GREEN)}")
        for challenge in verdict.challenges:
            ground = say(self.lang, f"language.ground.{challenge.kind}")
            alert = self._paint(f"! {ground.capitalize()}.", _RED)
            print(f"      {alert} {printable(challenge.reason)}")
        sys.stdout.flush()

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{printable(text)}\x1b[0m" if self._colour else printable(text)
