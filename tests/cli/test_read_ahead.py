import pytest

from otp_referee import Referee, RefereeError
from otp_referee.cli.read_ahead import read_ahead
from otp_referee.nlp import encoder
from otp_referee.transcript import Sentence

TALE = [
    "A tinker found a whistle under a hedge.",
    "He blew it, and nothing happened.",
    "Your turn.",
    "So he sold it to a goatherd.",
    "The goatherd blew it twice.",
    "All his goats began to dance.",
]


def test_the_passes_made_ahead_are_those_that_the_verdicts_need(monkeypatch):
    passes, encode = [], encoder.encode

    def counting(first, second, **options):
        passes.append(second)
        return encode(first, second, **options)

    monkeypatch.setattr(encoder, "encode", counting)
    referee = Referee("en", without=["contradiction"])
    for said in read_ahead((Sentence(text) for text in TALE), "en"):
        referee.hear(said.text, aside=said.text == "Your turn.")
    assert sorted(text for text in passes if text in TALE) == sorted({*TALE} - {"Your turn."})


def test_the_sentences_before_a_bad_line_still_come():
    def sentences():
        yield from map(Sentence, TALE[:3])
        raise RefereeError("line 4")

    heard = []
    with pytest.raises(RefereeError, match="line 4"):
        heard.extend(said.text for said in read_ahead(sentences(), "en"))
    assert heard == TALE[:3]
