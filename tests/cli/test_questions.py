"""ask, ending, deck, models and demo."""

import json

import pytest

from otp_referee.cli.tale_so_far import referee_after


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_ask_answers_in_the_tales_language(referee):
    done = referee("ask", "Loup", "Elle avait une faim de loup.")
    assert done.stdout.startswith("Non. « faim de loup »")


def test_ask_in_a_batch(referee):
    questions = [
        {"id": 7, "lang": "en", "card": "Bird", "text": "A raven stole the ring.", "note": "?"},
        {
            "id": "b",
            "card": "Roi",
            "category": "personnage",
            "context": ["Il neigeait."],
            "text": "La soupe a brûlé.",
        },
    ]
    answers = lines(referee("ask", "--batch", "-", stdin="\n".join(map(json.dumps, questions))))
    assert [(a["id"], a["mentioned"], a["important"], a["ruling"]) for a in answers] == [
        (7, True, True, "yes"),
        ("b", False, False, "no"),
    ]


def test_ending_alone_and_in_a_batch(referee):
    tale = ["A giant stole the village bell.", "A girl tricked him and brought it home."]
    ending = "And the bell has rung there ever since."
    (alone,) = lines(referee("ending", ending, "--json", stdin="\n".join(tale)))
    question = {"id": 1, "lang": "en", "sentences": tale, "ending": ending}
    assert lines(referee("ending", "--batch", "-", stdin=json.dumps(question))) == [
        {"id": 1} | alone
    ]
    assert alone["sensible"]


def test_a_deck_is_exported_checked_and_taught(referee, tmp_path):
    box = tmp_path / "box.csv"
    box.write_text(
        referee("deck", "export", "--lang", "en").stdout + "Snarfle,character,,gribble\n", "utf-8"
    )
    (check,) = lines(referee("deck", "check", box, "--json"))
    assert (check["cards"], check["players"], check["lang"]) == (126, 8, "en")
    (words,) = lines(referee("deck", "words", "snarfle", "--deck", box, "--json"))
    assert words["words"]["synonym"] == ["gribble"]
    assert "Snarfle" in referee("deck", "list", box).stdout
    assert referee("ask", "Snarfle", "A gribble bit her.", "--deck", box).stdout.startswith("Yes.")


def test_models_are_listed_without_being_fetched(referee, tmp_path):
    models = lines(referee("models", "--json", env={"OTP_REFEREE_CACHE": str(tmp_path)}))
    assert {"reader", "embedder"} <= {model["name"] for model in models if not model["ready"]}
    assert list(tmp_path.iterdir()) == []


def test_the_demo_shows_both_languages_with_their_challenges(referee):
    done = referee("demo")
    assert (done.returncode, done.stderr) == (0, "")
    for shown in ("Bruno peut interrompre avec Palais", "Theo may interrupt with Forest"):
        assert shown in done.stdout
    assert done.stdout.count("! Contradiction.") >= 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[1]", "not a JSON object"),
        ('{"card": "King"}', "“text” must be there"),
        ('{"card": 5, "text": "A king."}', "“card” must be there"),
        ('{"card": "King", "text": "A king.", "context": [1]}', "a list of sentences"),
        (r'{"card": "King", "text": "A king \ud83d."}', "half a character"),
        (r'{"card": "King", "text": "A king.", "context": ["\udc00"]}', "half a character"),
    ],
)
def test_a_bad_question_is_named_in_one_line(referee, line, cause):
    done = referee("ask", "--batch", "-", stdin=f"\n{line}\n")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "line 2: " in done.stderr and cause in done.stderr


def test_an_argument_in_another_encoding_is_refused(referee):
    done = referee("ask", "Roi", "Le roi est fatigu\udce9.")
    assert (done.returncode, "not UTF-8" in done.stderr) == (2, True)


def test_table_talk_is_no_part_of_the_tale_that_a_question_rests_on():
    said = ["A giant stole the bell.", "Your turn.", " ", "Sorry guys, my wifi died for a second."]
    assert [told.text for told in referee_after(said, "en").tale] == said[:1]
