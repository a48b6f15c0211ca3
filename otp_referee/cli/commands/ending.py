"""`referee ending`"""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import detect_language
from otp_referee.cli.batch import Batch, Row, answer_batch
from otp_referee.cli.narration import Format, NarrationFile, open_narration
from otp_referee.cli.options import AsJson, Lang, print_ruling


def ending(
    ending: Annotated[str | None, typer.Argument(help="The Ending card's sentence.")] = None,
    file: NarrationFile = None,
    lang: Lang = None,
    format: Format = None,
    batch: Batch = None,
    as_json: AsJson = False,
) -> None:
    """Does this Ending make sense after this tale?"""
    from otp_referee.referee.rulings.card_ruling import check_sentence
    from otp_referee.referee.rulings.ending import rule_on_ending
    from otp_referee.table.calls import hear_call

    def answer(row: Row) -> dict[str, Any]:
        text, tale = row.text("ending"), row.texts("sentences")
        for sentence in (text, *tale):
            check_sentence(sentence)
        return asdict(rule_on_ending(text, tale, row.lang(lang, " ".join([text, *tale]))))

    if batch and ending is None:
        return answer_batch(batch, answer)
    if batch or ending is None:
        raise RefereeError('ending takes either "ENDING" [FILE] or --batch FILE')
    check_sentence(ending)
    narration = open_narration(file, format=format, lang=lang or detect_language(ending))
    lang = narration.lang
    tale = [said.text for said in narration if not hear_call(said.text, lang)]
    return print_ruling(asdict(rule_on_ending(ending, tale, lang)), lang, as_json)
