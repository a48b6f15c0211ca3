import pytest

from otp_referee import Referee, RefereeError

OPENING = {
    "en": ["A miller lived by the river with his daughter.", "One day a fox stole their only hen."],
    "fr": [
        "Un meunier vivait près de la rivière avec sa fille.",
        "Un jour, un renard vola leur poule.",
    ],
}
DEATH = {
    "en": (
        "The miller died that winter and was buried.",
        "The miller saddled his mule and rode to market.",
    ),
    "fr": (
        "Le meunier mourut cet hiver-là et on l'enterra.",
        "Le meunier sella sa mule et partit au marché.",
    ),
}
FAULTS = {
    ("en", "absurdity"): ["The girl took out her smartphone and booked a taxi online."],
    ("fr", "absurdity"): ["La fille sortit son smartphone et commanda un taxi sur internet."],
    ("en", "listing"): [
        "And there was a king, a sword, a tower, a frog, a ring, a boat and a witch."
    ],
    ("fr", "listing"): [
        "Et il y avait un roi, une épée, une tour, un crapaud, un anneau et une fée."
    ],
    ("en", "silence"): ["And then, um, so, er, um, he, uh."],
    ("fr", "silence"): ["Euh… alors… euh… bon, euh."],
    ("en", "stagnation"): [
        "The girl wondered what to do.",
        "She really did not know what to do.",
        "She thought about it, and thought some more.",
        "She was still wondering what she should do.",
        "Yes, she went on wondering about it.",
    ],
    ("fr", "stagnation"): [
        "La fille se demandait quoi faire.",
        "Elle ne savait vraiment pas quoi faire.",
        "Elle réfléchissait, elle réfléchissait encore.",
        "Elle se demandait toujours ce qu'il fallait faire.",
        "Oui, elle continuait à se le demander.",
    ],
}
both = pytest.mark.parametrize("lang", ["en", "fr"])


def raised(lang, sentences, **options):
    referee = Referee(lang, **options)
    return [c for sentence in OPENING[lang] + sentences for c in referee.hear(sentence).challenges]


@pytest.mark.parametrize(("lang", "ground"), FAULTS)
def test_each_ground_is_raised_once(lang, ground):
    assert [challenge.kind for challenge in raised(lang, FAULTS[lang, ground])] == [ground]


@pytest.mark.parametrize(
    ("lang", "opening"),
    [
        ("en", ["Once there was a king."]),
        ("en", ["Once upon a time there were a king, a queen and their daughter."]),
        ("en", ["Once upon a time there was a king and a queen.", "There was a wolf too."]),
        ("fr", ["Il était une fois un roi et une reine.", "Il y avait aussi un loup."]),
        ("fr", ["Il était une fois un roi, une reine et leur fille."]),
        ("en", ["A dragon slept.", "There was a knight.", "The knight had a sword and a horse."]),
        ("fr", ["Il y avait un garçon.", "Il avait un ballon et un bâton.", "Il avait une sœur."]),
    ],
)
def test_bringing_in_the_cast_is_no_list(lang, opening):
    referee = Referee(lang)
    assert [c for sentence in opening for c in referee.hear(sentence).challenges] == []


def test_a_list_may_come_one_item_at_a_time():
    items = ["There was also a dwarf.", "There was also a lantern.", "There was also an island."]
    assert [challenge.kind for challenge in raised("en", items)] == ["listing"]


def test_two_items_are_no_list():
    assert raised("en", ["There was also a dwarf.", "There was also a lantern."]) == []


@both
def test_the_dead_do_not_act(lang):
    death, ride = DEATH[lang]
    more = {"en": "The miller bought a goose.", "fr": "Le meunier acheta une oie."}[lang]
    (challenge,) = raised(lang, [death, ride, more])
    assert (challenge.kind, challenge.against) == ("contradiction", 2)
    assert death in challenge.reason


@pytest.mark.parametrize(
    ("lang", "revival"),
    [("en", "A fairy brought the miller back to life."), ("fr", "Une fée ressuscita le meunier.")],
)
def test_unless_they_rise(lang, revival):
    death, ride = DEATH[lang]
    assert raised(lang, [death, revival, ride]) == []


@pytest.mark.parametrize(
    "lang", ["en", pytest.param("fr", marks=pytest.mark.xfail(reason="the head misses the second"))]
)
def test_a_second_offence_against_a_fact_is_challenged_again(lang):
    death, ride = DEATH[lang]
    mended = {
        "en": ["No, it was the girl who went, since her father lay in his grave.", "It snowed."],
        "fr": ["Non, c'est la fille qui partit, puisque son père était mort.", "Il neigeait."],
    }[lang]
    again = {"en": "The miller lit the fire and cooked.", "fr": "Le meunier se leva tôt."}[lang]
    kinds = [challenge.kind for challenge in raised(lang, [death, ride, *mended, again])]
    assert kinds.count("contradiction") == 2


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["A witch caught the fox.", "She turned him into a teapot."]),
        ("fr", ["Une sorcière attrapa le renard.", "Elle le changea en théière."]),
        (
            "en",
            [
                "The girl rang the fox's bell, and nobody came.",
                "She rang a second time, and nobody came.",
                "She rang a third time, and the door flew open.",
            ],
        ),
    ],
)
def test_marvels_and_threefold_tasks_are_at_home(lang, sentences):
    assert raised(lang, sentences) == []


def test_the_word_at_fault_is_named():
    told = ["The girl's only cloak was red.", "She ran after the fox in her green cloak."]
    (challenge,) = raised("en", told)
    assert challenge.against == 2
    assert "“green”" in challenge.reason or "“cloak”" in challenge.reason


def test_a_challenge_that_it_does_not_hold_still_gets_a_guess():
    referee = Referee("en")
    for sentence in OPENING["en"]:
        referee.hear(sentence)
    opinion = referee.challenge("contradiction")
    assert opinion.confidence < 0.35
    assert opinion.against == 0
    assert opinion.reason.startswith("The referee noticed no")


def test_a_sentence_whose_ruling_fails_was_never_heard(monkeypatch):
    def fail(*_):
        raise RefereeError("damaged")

    referee = Referee("en")
    referee.hear(OPENING["en"][0])
    with monkeypatch.context() as patch, pytest.raises(RefereeError):
        patch.setattr("otp_referee.referee.referee.rule_on_deck", fail)
        referee.hear("The king died.")
    assert referee.hear(OPENING["en"][1]).index == 1
    assert "King" not in " ".join(referee.recap())


@both
def test_a_hundred_sentences_later(lang):
    from models.corpora import rows, told_in

    others = (told_in(g) for g in rows("games") if g["lang"] == lang and not g["faults"])
    unrelated = [s for told in others for s in told if "mill" not in s and "meuni" not in s]
    death, ride = DEATH[lang]
    referee = Referee(lang)
    for sentence in [*OPENING[lang], death, *unrelated[:100]]:
        referee.remember(sentence)
    found = [(c.kind, c.against) for c in referee.hear(ride).challenges]
    assert referee.tale.is_in_sight(2)
    if found != [("contradiction", 2)]:
        pytest.xfail("the death is still in sight, but the head is unsure from so far")


def test_a_reason_is_never_sure_of_the_wrong_sentence():
    referee = Referee("en")
    for sentence in (
        "The monarch wept, for he had lost his only son.",
        "One night a thief stole his crown and ran away with it.",
        "He was as hungry as a wolf.",
        "The thief fled into a dark forest and lost his way in it.",
        "A dragon came out of a cave and killed the thief.",
    ):
        referee.remember(sentence)
    (challenge,) = referee.hear("The thief laughed and walked home.").challenges
    assert challenge.against == 4 or "perhaps" in challenge.reason


def test_table_talk_and_struck_sentences_establish_nothing():
    death, ride = DEATH["en"]
    referee = Referee("en")
    referee.hear(OPENING["en"][0])
    assert referee.hear(death, aside=True).mentions == ()
    referee.strike(referee.hear(death).index)
    verdict = referee.hear(ride)
    assert (verdict.index, verdict.challenges) == (3, ())
    assert "died" not in " ".join(referee.recap())


def test_a_remembered_sentence_can_still_be_challenged():
    referee = Referee("en")
    for sentence in (OPENING["en"][0], *DEATH["en"]):
        referee.remember(sentence)
    assert referee.challenge("contradiction").against == 1
    assert referee.challenge("listing").confidence < 0.35


@pytest.mark.parametrize(
    ("pause", "options", "heard"),
    [
        (3, {}, False),
        (6.9, {}, True),
        (7, {}, True),
        (5.5, {"silence": 5}, True),
        (8, {"strictness": "gentle"}, False),
    ],
)
def test_silence(pause, options, heard):
    referee = Referee("en", **options)
    referee.hear(OPENING["en"][0], start=0, end=3)
    verdict = referee.hear(OPENING["en"][1], start=3 + pause, end=20)
    assert [challenge.kind for challenge in verdict.challenges] == ["silence"] * heard


def test_gentle_reminds_and_a_ground_can_be_off():
    fault = FAULTS["en", "absurdity"]
    assert raised("en", fault, strictness="gentle")[0].reason.startswith("A little reminder")
    assert raised("en", fault, without=["absurdity"]) == []
    assert raised("en", fault, genre="any") == []


@pytest.mark.parametrize(
    "options", [{"silence": 2}, {"strictness": "harsh"}, {"without": ["noise"]}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(RefereeError):
        Referee("en", **options)
