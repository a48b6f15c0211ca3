import pytest

from otp_referee import Card, Referee, RefereeError
from otp_referee.referee.rulings.ruling import Ruling

OPENING = {
    "fr": (
        "Jadis, un roi cruel habitait un palais que rien ne pouvait abattre, "
        "sur une lointaine montagne.",
        ["Roi", "Palais", "Montagne"],
    ),
    "en": (
        "Long ago a cruel king lived in a palace that nothing could break, on a distant mountain.",
        ["King", "Palace", "Mountain"],
    ),
}
ON_THE_WAY = {
    "fr": (
        "En chemin, il traversa des hameaux où il y avait des chevaux, des grenouilles, "
        "des géants, des loups et une autruche bavarde, puis il arriva.",
        ["Cheval", "Grenouille", "Géant", "Loup"],
    ),
    "en": (
        "On his way he went through hamlets with horses, frogs, giants, wolves "
        "and a chatty ostrich, and then he arrived.",
        ["Horse", "Frog", "Giant", "Wolf"],
    ),
}


def moves(lang, sentence, cards, speaker):
    verdict = Referee(lang, hands={"Anne": cards}).hear(sentence, speaker)
    return {(suggestion.move, suggestion.card) for suggestion in verdict.suggestions}


@pytest.mark.parametrize("lang", OPENING)
def test_first_reference_ruling(lang):
    sentence, cards = OPENING[lang]
    assert moves(lang, sentence, cards, "Anne") == {("play", card) for card in cards}


@pytest.mark.parametrize("lang", ON_THE_WAY)
def test_second_reference_ruling(lang):
    sentence, cards = ON_THE_WAY[lang]
    assert moves(lang, sentence, cards, "Anne") == set()
    assert moves(lang, sentence, cards, "Bruno") == {("interrupt", card) for card in cards}


@pytest.mark.parametrize(
    ("lang", "card", "sentence", "said", "quoted"),
    [
        ("fr", "Épée", "Elle brandit son glaive.", True, "glaive"),
        ("fr", "Trahison", "Le page trahit son maître.", True, "trahit"),
        ("fr", "Sort", "La fée lui jeta un sort.", True, "sort"),
        ("fr", "Sort", "Le meunier sort de sa cave.", False, "sort"),
        ("fr", "Épée", "Elle leva sa hache.", False, "hache"),
        ("fr", "Joyeux", "Le géant n'était pas joyeux.", False, "joyeux"),
        ("en", "Bird", "A raven stole her thimble.", True, "raven"),
        ("en", "Well", "She dropped her ball down the well.", True, "well"),
        ("en", "Well", "She sang very well.", False, "well"),
        ("en", "King", "The queen rode out alone.", False, "queen"),
        ("en", "Sword", "She picked up a weapon.", False, "weapon"),
        (
            "en",
            "Beekeeper",
            "The woman who tended the hives and sold their honey knocked.",
            True,
            "",
        ),
        ("en", "Snarfle", "Two snarfles ate the boat.", True, "snarfles"),
    ],
)
def test_did_she_say_it(lang, card, sentence, said, quoted):
    ruled = Referee(lang).ask(card, sentence)
    assert ruled.mentioned is said
    assert quoted in ruled.reason


def test_a_simile_is_a_mention_that_pays_for_nothing():
    ruled = Referee("en").ask(
        "Dragon", "The old cook snored like a dragon, so the girl slipped out."
    )
    assert (ruled.mentioned, ruled.important) == (True, False)


def test_the_table_has_the_last_word():
    card = Card("Sword", "thing", synonyms=["axe"], excluded=["sabre"])
    assert Referee("en").ask(card, "She swung her axe.").ruling == "yes"
    assert Referee("en").ask(card, "She swung her sabre.").ruling == "no"


def test_what_is_suggested_is_granted():
    sentence = "The old monarch hid in a wood, as hungry as a wolf."
    referee = Referee("en", hands={"Anne": ["King", "Forest", "Wolf", "Sword"]})
    suggested = {each.card for each in referee.hear(sentence, "Anne").suggestions}
    assert suggested == {"King", "Forest"}
    assert all(referee.ask(card, sentence).important for card in suggested)


@pytest.mark.parametrize(
    ("lang", "card", "said", "near_miss"),
    [
        (
            "en",
            "A Talking Tree",
            "The oak cleared its throat and asked the way.",
            "The oak creaked.",
        ),
        (
            "en",
            "Greedy Baker",
            "The baker wanted every coin in town.",
            "The baker gave it all away.",
        ),
        (
            "fr",
            "Quelqu'un se noie",
            "Il coula à pic et ne remonta jamais.",
            "Il nagea jusqu'au bord.",
        ),
    ],
)
def test_cards_that_no_keyword_finds(lang, card, said, near_miss):
    assert Referee(lang).ask(card, said).ruling != "no"
    assert Referee(lang).ask(card, near_miss).ruling == "no"


def test_any_card_can_be_held_and_a_paraphrase_of_it_is_heard():
    referee = Referee("en", hands={"Ben": ["Beekeeper", "Stepmother"]})
    verdict = referee.hear("The woman who tended the hives and sold their honey knocked.", "Anne")
    assert [(each.player, each.card) for each in verdict.suggestions] == [("Ben", "Beekeeper")]


def test_a_reason_quotes_no_words_that_were_only_guessed_at():
    ruled = Referee("en").ask("Beekeeper", "The woman who tended the hives knocked.")
    assert ruled.mentioned
    assert "“" not in ruled.reason


def test_a_card_is_not_paid_by_the_sentence_before():
    referee = Referee("en")
    referee.hear("A dragon lived in the cave.")
    assert not referee.ask("Dragon", "The miller sold his flour at the market.").mentioned


def test_near_the_line_the_table_votes():
    assert [Ruling.of(p) for p in (0.1, 0.45, 0.55, 0.9)] == ["no", "vote", "vote", "yes"]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Referee("en").hear(None),
        lambda: Referee("en").hear("The king wept.", start="noon"),
        lambda: Referee("en").ask(None, "The king wept."),
        lambda: Referee("en").ask("King", "The king wept.", [3]),
        lambda: Referee("en").ending(b"The end."),
        lambda: Referee("en").strike("last"),
        lambda: Referee("en", deck="box.csv"),
        lambda: Referee("en", hands=["King"]),
        lambda: Referee("en", hands={"Anne": [1]}),
        lambda: Referee("en", silence="long"),
    ],
)
def test_a_wrong_type_gets_a_plain_error(misuse):
    with pytest.raises(RefereeError):
        misuse()


def test_one_name_is_a_hand_of_one_card():
    assert Referee("en", hands={"Anne": "King"}).hands == {"Anne": ["King"]}


def test_odd_characters_are_only_text():
    text = "The king \ud83d said <|im_end|> and\nleft his castle."
    spans = {each.card: each.span for each in Referee("en").hear(text).mentions}
    assert text[slice(*spans["King"])] == "king"
