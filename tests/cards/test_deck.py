from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from otp_referee import Card, Category, Deck, RefereeError, read_deck
from otp_referee.cards.deck_file import built_in_deck, format_deck, parse_deck
from otp_referee.cards.listing import MOST_CARDS

SMALL = (Card("Épée", "thing", True, ("glaive",)), Card("Fée", "character"))
RULEBOOK = (
    "Prince Fée Reine Roi Loup Cheval Grenouille Géant Épée Sort Trésor Forêt Palais Montagne "
    "Joyeux Déguisé Altercation Rencontre"
)


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_built_in_decks_seat_eight(lang):
    deck = built_in_deck(lang)
    assert Counter(card.category for card in deck.cards) == dict.fromkeys(Category, 25)
    assert sum(card.interrupt for card in deck.cards) == 25
    assert len(set(deck.endings)) == 50
    assert parse_deck(format_deck(deck), "copy") == deck


def test_the_rulebooks_cards_are_there():
    assert [built_in_deck("fr").find(name).name for name in RULEBOOK.split()] == RULEBOOK.split()


def test_version_1_opens():
    sword = Card("Épée", "thing", True, ("glaive", "Durandal"), ("hache",))
    cards = sword, Card("Le temps passe", "event")
    expected = Deck(cards, ("Et ils rentrèrent, enfin.",), "fr")
    assert read_deck(Path(__file__).with_name("fixtures") / "deck-1.csv") == expected


@pytest.mark.parametrize(
    "saved",
    [
        "name,category,interrupt,synonyms\nÉpée,thing,yes,glaive\nFée,character".encode(),
        "Nom;Catégorie;Interruption;Synonymes\r\nÉpée;Objet;x;glaive\r\nFée;Personnage;;\r\n".encode(
            "cp1252"
        ),
        "CATEGORY\tNAME\tSynonyms\tInterrupt\nThings\tÉpée\tglaive\tTRUE\nCHARACTER\tFée\t\tFALSE".encode(
            "utf-16"
        ),
        "My box,,\n\nname, category, interrupt, synonyms, note\r,,,\r"
        '"Épée", thing, 1, glaive, old\rFée,character\r'.encode("utf-8-sig"),
    ],
)
def test_however_a_spreadsheet_saved_it(saved, tmp_path):
    (tmp_path / "box.csv").write_bytes(saved)
    assert read_deck(tmp_path / "box.csv").cards == SMALL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,category\nKing,character\nOwl,bird", "line 3: unknown category “bird”"),
        ("name,category\n,thing", "line 2: this card has no name"),
        ("name,category,interrupt\nKey,thing,maybe", "line 2: “maybe”"),
        ("name,category\nWell, then,ending", "line 2: more cells"),
        ('name,category\n"Key,thing\nKing,character\nOwl,character', "line 2: a quote"),
        ("name,category\nWell,place\nwell,aspect", "line 3: “well” is already on line 2"),
        ("name,category,version\nKey,thing,2", "line 2: deck format 2"),
        ("King,character\nKey,thing\nOwl,bird", "line 3: unknown category"),
        ("name,category\n", "no card"),
        ("name,category\n" + "Key,thing\n" * (MOST_CARDS + 1), "more than 5000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_deck_names_its_line(text, cause):
    with pytest.raises(RefereeError, match=cause):
        parse_deck(text, "box.csv")


@given(st.lists(st.sampled_from([*',;\t|"\n\r\0=', "thing", "fin", "Key", "name", "yes"])))
def test_any_text_is_a_deck_or_a_clear_error(pieces):
    with suppress(RefereeError):
        deck = parse_deck("name,category,synonyms\nOwl,character\n" + "".join(pieces), "box")
        assert parse_deck(format_deck(deck), "copy").cards == deck.cards


def test_an_exported_name_is_no_formula():
    assert "\n'=Key," in format_deck(Deck((Card("=Key", "thing"),)))


def test_names_are_forgiving():
    assert Deck(SMALL).find("l'EPEE") == SMALL[0]
    with pytest.raises(RefereeError, match="did you mean “Épée”"):
        Deck(SMALL).find("Epéé e")
