"""`referee ending`"""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import detect_language, tell
from otp_referee.cli.narration import Format, NarrationFile, open_narration
from otp_referee.cli.options import AsJson, Batch, Lang, print_ruling


def ending(
    ending: Annotated[str | None, typer.Argument(help="The Ending card's sentence.")] = None,
    file: NarrationFile = None,
    lang: Lang = None,
    format: Format = None,
    batch: Batch = None,
    as_json: AsJson = False,
) -> None:
    """Does this Ending make sense after this tale?"""
    from otp_referee.cli.tale_so_far import referee_after

    if batch and ending is None:
        from otp_referee.cli.batch import EndingQuestion, answer_batch

        def answer(q: EndingQuestion) -> dict[str, Any]:
            told_in = q.language(lang, " ".join([q.ending, *q.sentences]))
            return asdict(referee_after(q.sentences, told_in).ending(q.ending))

        return answer_batch(batch, EndingQuestion, answer)
    if batch or ending is None:
        raise RefereeError(tell("errors.ending"))
    narration = open_narration(file, format=format, lang=lang or detect_language(ending))
    lang = narration.lang
    referee = referee_after((said.text for said in narration), lang)
    return print_ruling(asdict(referee.ending(ending)), lang, as_json)
