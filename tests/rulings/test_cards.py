import pytest

from otp_referee import Card, Referee
from otp_referee.cards.card import Category
from otp_referee.nlp import head
from otp_referee.referee.rulings import mention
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


def test_watch_rules_as_ask_does():
    sentence = "The old monarch hid in a wood, as hungry as a wolf."
    heard = Referee("en").hear(sentence).mentions
    asked = [Referee("en").ask(mention.card, sentence) for mention in heard]
    assert len(heard) >= 3
    assert [(m.confidence, m.importance) for m in heard] == [
        (a.confidence, a.importance) for a in asked
    ]


def test_near_the_line_the_table_votes():
    assert [Ruling.of(p) for p in (0.1, 0.45, 0.55, 0.9)] == ["no", "vote", "vote", "yes"]


def test_no_clue_would_save_a_guess_that_is_given_up():
    claim = mention.claim(Card("Wolf", Category.CHARACTER), "The rain went on all night.", "en")
    assert mention.is_hopeless(claim)
    bias, weights = head._regression("mention")
    # Cosines lie between 0 and 1 in practice, and the other clues are flags.
    helping = ("unlisted abstract", "unlisted known card", "sentence cosine", "phrase cosine")
    best = sum(max(0, weights[clue]) for clue in (*helping, "lead over neighbours"))
    best += max(weight for clue, weight in weights.items() if clue.startswith("said "))
    assert bias + weights["unlisted"] + weights["unlisted head"] * mention._HOPELESS + best < 0
