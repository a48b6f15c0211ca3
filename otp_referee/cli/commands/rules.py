"""`referee rules`."""

from typing import Annotated

import typer

from otp_referee.base.languages import detect_language, user_language
from otp_referee.cli.options import Lang


def rules(
    question: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUESTION]...", help="A few words, or a number such as R12."),
    ] = None,
    lang: Lang = None,
) -> None:
    """What happens if…? The rules in short, or the answer to one question."""
    from otp_referee.cli.play.screen import Screen
    from otp_referee.table import rulebook

    asked = " ".join(question or ())
    lang = lang or detect_language(asked) or user_language()
    screen = Screen(lang)
    for topic in rulebook.look_up(asked, lang):
        screen.line(topic.question, "bold")
        screen.line(topic.cited_answer)
        screen.blank()
