"""A story given as one text."""

from otp_referee.base.languages import check_language
from otp_referee.base.markup import unmangled, with_line_breaks, without_markup
from otp_referee.transcript.assembly import Assembler
from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import LINE_END, legible
from otp_referee.transcript.sentence import BREAK, Cue


def split_sentences(text: str, lang: str | None = None) -> list[str]:
    """The sentences of a story, cut as `read_transcript` cuts a plain tale.

    Only headings, numbering and markup are left out: repetition and brackets stay.
    """
    lines = LINE_END.split(legible(with_line_breaks(unmangled(text))))
    reader, assembler = Plain(lines, speakers=False), Assembler(lang and check_language(lang))
    cues: list[Cue] = []
    for reader.number, line in enumerate([*lines, ""], 1):
        cues += reader.read(without_markup(line))
    return [sentence.text for cue in (*cues, BREAK) for sentence in assembler.add(cue)]
