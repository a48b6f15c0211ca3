import pytest

from otp_referee import Referee


def recap(lang, *sentences):
    referee = Referee(lang)
    for sentence in sentences:
        referee.remember(sentence)
    return referee.recap()


def cast(lang, *sentences):
    lines = recap(lang, *sentences)
    return [line.split(":")[0].strip() for line in lines if not line.startswith(("Sen", "Phr"))]


@pytest.mark.parametrize(
    ("lang", "sentences", "expected"),
    [
        ("fr", ["Un souverain vivait au bord du lac.", "Le roi pêchait."], ["Souverain, ou roi"]),
        (
            "en",
            ["A king ruled the land.", "A wolf attacked the monarch."],
            ["King, or monarch", "Wolf"],
        ),
        ("en", ["A miller named Odo lived there.", "Odo baked."], ["Miller, or Odo"]),
        ("en", ["The king died.", "A new king was crowned."], ["King", "King"]),
        ("en", ["The king died.", "A new king came from over the sea."], ["King", "King"]),
        ("fr", ["La reine avait une faim de loup."], ["Reine"]),
        ("en", ["The cook roared like a lion."], ["Cook"]),
        (
            "en",
            ["A rat catcher called Ivy Pell came by.", "Pell sang."],
            ["Rat catcher, or Ivy Pell"],
        ),
        ("en", ["The smith, Orla, lit a fire.", "Orla sang."], ["Smith, or Orla"]),
        ("en", ["There was an ogre.", "His name was Grob.", "Grob slept."], ["Ogre, or Grob"]),
        ("en", ["The judge was a weasel.", "The weasel yawned."], ["Judge"]),
        ("en", ["The queen looked out.", "Not one soldier was there."], ["Queen"]),
        ("en", ["Pell was a tailor.", "The poor man wept."], ["Pell"]),
        ("fr", ["C'est un troll.", "Il s'appelle Borg.", "Borg dort."], ["Troll, ou Borg"]),
        ("fr", ["Le nain de la mine, Borg, se réveille."], ["Nain, ou Borg"]),
        ("fr", ["Il y a une chèvre qui s'appelle Comtesse."], ["Chèvre, ou Comtesse"]),
        ("fr", ["Un prince est changé en crapaud.", "Le crapaud saute."], ["Prince"]),
        ("fr", ["Un chat, un chien et un âne partent en voyage."], ["Chat", "Chien", "Âne"]),
    ],
)
def test_the_cast(lang, sentences, expected):
    assert cast(lang, *sentences) == expected


def test_what_is_worth_remembering_is_quoted():
    lines = recap(
        "en",
        "A tailor was walking along.",
        "He had been deaf since the day he was born.",
        "He walked on a little.",
        "Then he sat down.",
    )
    assert lines[-1] == "Sentence 2: “He had been deaf since the day he was born.”"


def test_what_someone_is_said_to_be_is_nobody_new():
    referee = Referee("en")
    for sentence in ("There was a fox in the yard.", "He swore that he was a doctor."):
        referee.remember(sentence)
    assert [line for line in referee.recap() if "from sentence" in line] == ["Fox: from sentence 1"]


@pytest.mark.xfail(reason="the head takes her father for someone new")
def test_someone_who_is_named_by_kinship_counts_once():
    told = "A farmer had a daughter.", "One day her father fell ill."
    assert cast("en", *told) == ["Farmer", "Daughter"]
