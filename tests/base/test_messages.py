import re
from string import Formatter

import pytest

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language

AREAS = sorted({file.stem for file in messages.FOLDER.glob("*/*.toml")})


def fields(table, path=""):
    """Each message's key with the fields that it fills in."""
    found = {}
    for key, value in table.items():
        if isinstance(value, dict):
            found |= fields(value, f"{path}{key}.")
        elif isinstance(value, str) and path != "grounds.":  # those keys are words to type
            found[path + key] = {name for _, name, _, _ in Formatter().parse(value) if name}
    return found


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_messages(area):
    assert fields(messages.area("fr", area)) == fields(messages.area("en", area))


def test_every_message_that_the_code_names_exists():
    known = {f"{area}.{key}" for area in AREAS for key in fields(messages.area("en", area))}
    naming = re.compile(r"""\b(?:tell|say)\(\s*(?:[\w.]+,\s*)?"(\w+\.[\w.]+)"[,)]""")
    sources = messages.FOLDER.parents[1].rglob("*.py")
    named = {key for source in sources for key in naming.findall(source.read_text("utf-8"))}
    assert len(named) > 100
    assert named - known == set()


@pytest.mark.parametrize(
    ("text", "lang"),
    [("Il était une fois.", "fr"), ("le roi dort", "fr"), ("The king sleeps.", "en"), ("42", None)],
)
def test_detection(text, lang):
    assert detect_language(text) == lang


def test_language_codes_are_forgiving_but_checked():
    assert check_language("FR_ca") == "fr"
    with pytest.raises(RefereeError, match="en, fr"):
        check_language("de")
