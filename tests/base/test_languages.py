import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_known_language, check_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Der Müller hatte eine Gans, und sie war sehr klug.", "German"),
        ("Había una vez un molinero que tenía una oca muy lista.", "Spanish"),
        ("Il mugnaio aveva una oca che non dormiva mai.", "Italian"),
        ("Er was eens een molenaar met een gans.", "Dutch"),
        ("Жил-был мельник.", "Cyrillic"),
    ],
)
def test_a_third_language_is_refused_by_name(text, language):
    with pytest.raises(RefereeError, match=language):
        check_known_language(text, "tale")


@pytest.mark.parametrize(
    "text",
    [
        "The war made the men die in the den.",
        "Il y a un os, si, et il se fâche.",
        "The Don said “el rey es muy viejo” and they all laughed at him.",
        "King, queen, wolf, sword!",
        "",
    ],
)
def test_ours_are_let_through(text):
    assert check_known_language(text, "tale") is None


def test_a_language_may_be_given_by_name():
    assert [check_language(name) for name in ("English", "Français", "fra")] == ["en", "fr", "fr"]
