import pytest
from hypothesis import given
from hypothesis import strategies as st

from otp_referee.base.decoding import decode
from otp_referee.base.errors import RefereeError
from otp_referee.base.text import as_cell, fold, from_cell, printable


def test_fold():
    assert fold("L’Œuf  d'E\u0301té !") == "l oeuf d ete"


def test_a_terminal_gets_no_control():
    assert printable("a\x1b[2J\x9b\u202eb\r\nc") == "a[2Jb c"


@given(st.text("='+-@ a"))
def test_cells_are_never_formulas_and_read_back(text):
    assert not as_cell(text).startswith(("=", "+", "-", "@"))
    assert from_cell(as_cell(text)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_decoding(encoding):
    for text in ("La fée posa l’œuf près du château doré", "“Stop,” said the king.", "Fée"):
        assert decode(text.encode(encoding), "tale") == text


def test_binary_is_refused():
    with pytest.raises(RefereeError, match="picture is not a text file"):
        decode(bytes(range(256)), "picture")
