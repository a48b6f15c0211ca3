"""The box file is the user's: the referee changes one row of it and nothing else."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.cards.card import Card
from otp_referee.table.box import Box

MINE = (
    "Notre boîte\r\n"
    "Nom;Catégorie;Rangée\r\n"
    "# les préférées\r\n"
    'Épée;Objet;"en haut; à gauche"\r\n'
    "Roi;Personnage;2\r\n"
    "Et tout finit bien.;Fin;"
)
SWORD = Card("Épée", "thing")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "box.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_user_s_title_columns_and_comments_stay(path, encoding):
    path.write_bytes(MINE.encode(encoding))
    box = Box("fr", path)
    box.teach(SWORD, "hache", True)
    box.keep(Card("Loup", "character"))
    assert path.read_bytes().decode("utf-8-sig") == (
        MINE.replace("Rangée", "Rangée;synonyms").replace('gauche"', 'gauche";hache')
        + "\r\nLoup;character;;\r\n"
    )
    box.keep(Card("Reine", "character"), instead_of="Roi")
    box.forget("Épée")
    assert "# les préférées\r\nReine;Personnage;2;\r\n" in path.read_bytes().decode()


def test_a_link_stays_a_link(path, tmp_path):
    (real := tmp_path / "real.csv").write_text(MINE, "utf-8")
    path.symlink_to(real)
    Box("fr", path).teach(SWORD, "hache", True)
    assert path.is_symlink()
    assert "hache" in real.read_text("utf-8")


@pytest.mark.parametrize("text", ["", "name,category\n", "\ufeffnom;catégorie"])
def test_a_box_with_no_card_yet(path, text):
    path.write_text(text, "utf-8")
    Box("fr", path).keep(SWORD)
    assert Box("fr", path).deck.cards == (SWORD,)


def test_a_file_that_cannot_be_added_to_is_named_before_the_game(path):
    path.write_text("King\nQueen\n")
    with pytest.raises(RefereeError, match="header"):
        Box("en", path)


def test_two_programs_lose_none_of_each_other_s_cards(path):
    script = (
        "import sys, pathlib; from otp_referee.table.box import Box; from otp_referee import Card;"
        "box = Box('en', pathlib.Path(sys.argv[1]));"
        "[box.keep(Card(f'{sys.argv[2]} {n}', 'thing')) for n in range(50)]"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, path, name]) for name in "AB"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(Box("en", path).deck.cards) == 100


def test_a_name_is_never_a_formula_nor_another_card_s(path):
    box = Box("en", path)
    for name in ("=SUM(A1)", "King"):
        box.keep(Card(name, "thing"))
    assert "'=SUM(A1)" in path.read_text("utf-8")
    with pytest.raises(RefereeError, match="already in the box"):
        box.keep(Card("king", "thing"), instead_of="=SUM(A1)")


@pytest.mark.parametrize(
    ("name", "lessons"),
    [
        ("box-en", [("Bird", "hen", False)]),
        ("box-fr", [("Épée", "hache", True)]),
        ("lessons-en", [("Sword", "toothpick", True), ("Wolf", "hound", False)]),
    ],
)
def test_the_files_of_the_first_release_open_and_grow(path, name, lessons):
    shutil.copyfile(Path(__file__).with_name("release-0.1") / f"{name}.csv", path)
    before = path.read_bytes()
    box = Box(name[-2:], path)
    box.keep(Card("Dragon", "character"))
    assert [(each.card.name, each.words, each.counts) for each in box.lessons] == lessons
    assert path.read_bytes() == before + f"Dragon,character,,,,{name[-2:]},1\n".encode()
