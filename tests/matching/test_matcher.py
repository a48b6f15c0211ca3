import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from otp_referee import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.matching.matcher import Matcher, deck_matcher


def spotted(text, lang, card=None):
    matcher = Matcher([card], lang) if card else deck_matcher(built_in_deck(lang).cards, lang)
    return {found.card.name: text[slice(*found.span)] for found in matcher.spot(text)}


@pytest.mark.parametrize(
    ("lang", "text", "card", "words"),
    [
        ("fr", "Il tira L’ÉPÉE.", "Épée", "ÉPÉE"),
        ("fr", "il tira son epee", "Épée", "epee"),
        ("fr", "🐉 Sa sœur prit  l'œuf.", "Œuf", "œuf"),
        ("fr", "Trois oeufs roulèrent.", "Œuf", "oeufs"),
        ("fr", unicodedata.normalize("NFD", "Là, une fée."), "Fée", "fe\u0301e"),
        ("fr", "Ses amis le trahirent.", "Trahison", "trahirent"),
        ("fr", "Elles se sont battues.", "Altercation", "se sont battues"),
        ("fr", "Ils en vinrent bientôt aux mains.", "Altercation", "aux mains"),
        ("fr", "Une sorsière arriva.", "Sorcière", "sorsière"),
        ("fr", "Le fils du roi arriva.", "Prince", "fils du roi"),
        ("fr", "Le fils du roi arriva.", "Roi", "roi"),
        ("fr", "Les années passèrent.", "Le temps passe", "années passèrent"),
        ("en", "The wolves' den was empty.", "Wolf", "wolves"),
        ("en", "The king’s son laughed.", "Prince", "king’s son"),
        ("en", "A raven landed.", "Bird", "raven"),
        ("en", "The prinsess woke.", "Princess", "prinsess"),
    ],
)
def test_it_finds_the_very_words(lang, text, card, words):
    assert words in spotted(text, lang)[card]
    assert spotted(text, lang)[card].endswith(words)


@pytest.mark.parametrize(
    ("lang", "text", "card"),
    [
        ("fr", "Elle avait une faim de loup.", "Loup"),
        ("fr", "Un renne passa.", "Reine"),
        ("fr", "Il se tenait droit.", "Roi"),
        ("fr", "Il prit sa hache.", "Épée"),
        ("fr", "Elle n'était pas joyeuse.", "Joyeux"),
        ("fr", "L'âne marche déjà.", "Marché"),
        ("fr", "Il ne semblait pas mal à l'aise.", "Riche"),
        ("en", "She was thinking and baking.", "King"),
        ("en", "He was not happy.", "Happy"),
    ],
)
def test_it_does_not_cry_wolf(lang, text, card):
    assert card not in spotted(text, lang)


def test_a_phrase_is_not_undone_by_its_own_denial():
    assert "Pauvre" in spotted("Le meunier n'avait pas un sou.", "fr")
    assert "Pauvre" not in spotted("Le meunier n'était pas pauvre.", "fr")


def test_a_word_that_sounds_the_same_is_only_a_lead():
    (lead,) = Matcher([Card("Reine", "character")], "fr").find("La renne mit sa couronne.")
    assert (lead.via, lead.sure) == ("sound", False)


def test_the_vocabulary_is_open():
    assert spotted("Deux zorglubs.", "fr", Card("Zorglub", "character")) == {"Zorglub": "zorglubs"}
    clause = Card("The Kettle Whistles", "event")
    assert spotted("Both kettles were whistling.", "en", clause) == {
        clause.name: "kettles were whistling"
    }


def test_a_table_can_teach_and_overrule():
    card = Card("Sword", "thing", synonyms=["toothpick"], excluded=["cutlass"])
    assert spotted("He drew two toothpicks.", "en", card) == {"Sword": "toothpicks"}
    assert spotted("He drew his cutlass.", "en", card) == {}
    assert spotted("His cutlass met her sword.", "en", card) == {"Sword": "sword"}


@given(st.text(), st.text())
def test_spans_point_into_any_text(before, after):
    text = f"{before} . grenouille . {after}"
    assert spotted(text, "fr")["Grenouille"].lower() == "grenouille"
