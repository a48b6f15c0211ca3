import pytest

from otp_referee import Referee

TALES = {
    "en": [
        "A shepherd girl lost her flock in the snow.",
        "A wolf offered to find the sheep if she would sing for him.",
        "She sang all night, and at dawn he brought every one of them back.",
    ],
    "fr": [
        "Une bergère perdit son troupeau dans la neige.",
        "Un loup promit de retrouver les moutons si elle chantait pour lui.",
        "Elle chanta toute la nuit, et à l'aube il les ramena tous.",
    ],
}


def ruling(lang, ending, padding=0):
    referee = Referee(lang)
    for sentence in TALES[lang][:1] * padding + TALES[lang]:
        referee.remember(sentence)
    return referee.ending(ending)


@pytest.mark.parametrize("padding", [0, 20])
@pytest.mark.parametrize(
    ("lang", "ending"),
    [("en", "And they stayed friends for ever."), ("fr", "Et ils restèrent amis pour toujours.")],
)
def test_a_fitting_ending_is_accepted(lang, ending, padding):
    assert ruling(lang, ending, padding).sensible


@pytest.mark.parametrize(
    ("lang", "ending", "stranger"),
    [
        ("en", "So the dragon gave the crown back to the queen.", "dragon"),
        ("fr", "Alors le dragon rendit sa couronne à la reine.", "dragon"),
    ],
)
def test_a_foreign_ending_is_refused_with_what_is_foreign(lang, ending, stranger):
    ruled = ruling(lang, ending)
    assert not ruled.sensible
    assert stranger in ruled.reason


def test_a_contradicting_ending_is_refused_with_what_it_goes_against():
    ruled = ruling("en", "And the wolf never brought back a single sheep.")
    assert not ruled.sensible
    assert "brought every one of them back" in ruled.reason


def test_the_slain_do_not_live_happily_ever_after():
    referee = Referee("en")
    referee.remember("A dragon was burning the fields.")
    referee.remember("The shepherd cut off its head, and buried it under the hill.")
    assert not referee.ending("And the dragon lived happily ever after.").sensible
    assert len(referee) == 2


def test_no_tale_no_ending():
    assert Referee("en").ending("And that was that.").ruling == "no"
