"""What a change of the tale costs is counted in tokens read, with a window made small."""

import pytest

from otp_referee import Card, Referee
from otp_referee.nlp.models import shared_models
from otp_referee.referee import tale

DEATH, RIDE = "The miller died and was buried.", "The miller saddled his mule and rode off."


@pytest.fixture
def read(monkeypatch):
    """Each pass's count of new tokens, and of tokens in sight."""
    for name, tokens in {"FULL": 60, "_CUT_TO": 45, "_LATEST": 25}.items():
        monkeypatch.setattr(tale, name, tokens)
    reader, passes = shared_models().reader, []
    run = reader.read

    def counted(tokens, cache, sight):
        passes.append((len(tokens), cache.shape[2]))
        return run(tokens, cache, sight)

    monkeypatch.setattr(reader, "read", counted)
    return passes


def after(count):
    referee = Referee("en")
    for number in range(count):
        referee.remember(f"Sheep {number} jumped.")
    referee.hear("The wolf slept.")
    return referee


def cost(read, change):
    read.clear()
    change()
    return sum(tokens for tokens, _ in read)


def test_striking_the_last_sentence_costs_the_same_in_a_long_tale(read):
    short, long = after(9), after(199)
    costs = [
        cost(read, lambda r=referee: (r.strike(len(r) - 1), r.hear("The dog woke.")))
        for referee in (short, long)
    ]
    assert costs[0] == costs[1] < 10


def test_what_is_in_sight_stays_bounded_and_a_rewind_brings_it_back(read):
    referee = after(60)
    referee.hear("The dog woke.")
    assert read[-1][1] - shared_models().reader.opening.shape[2] <= tale.FULL
    referee.rewind(20)
    assert cost(read, lambda: referee.hear("The dog woke.")) < tale.FULL
    assert len(referee) == 21
    assert referee.tale.is_in_sight(19)


def test_a_sentence_out_of_sight_can_still_be_asked_about(read):
    referee = after(40)
    index = next(n for n in range(40) if not referee.tale.is_in_sight(n))
    assert referee.ask_at(Card("Sheep", "character"), index).mentioned


def test_a_correction_changes_what_follows():
    referee = Referee("en")
    for sentence in ("A miller lived by the river.", DEATH, RIDE):
        referee.hear(sentence)
    assert referee.challenge("contradiction").confidence > 0.5
    referee.correct(1, "The miller had flour to sell.")
    assert referee.challenge("contradiction").confidence < 0.35
    referee.strike(1)
    referee.correct(1, DEATH)
    assert referee.challenge("contradiction").confidence > 0.5


def test_questions_change_nothing():
    asked, quiet = Referee("en"), Referee("en")
    for referee in (asked, quiet):
        referee.hear(DEATH)
    asked.ask("Ghost", "A pale shape rose from the grave.")
    asked.ending("And that was the end of him.")
    assert asked.hear(RIDE) == quiet.hear(RIDE)


@pytest.mark.parametrize(
    ("lang", "tale_line", "talk"),
    [
        ("en", "“Wait, it's my turn,” said the troll.", "Hang on, my phone's about to die."),
        ("fr", "« Attends, c'est à moi », dit le troll.", "Qui a piqué mon chargeur, les gars ?"),
        ("en", "The troll sat down.", "((the troll sat down on my cat))"),
    ],
)
def test_table_talk_is_told_from_the_tale(lang, tale_line, talk):
    referee = Referee(lang)
    referee.hear({"en": "A troll met a goat.", "fr": "Un troll croisa une chèvre."}[lang])
    assert [referee.hear(text, aside=None).aside for text in (tale_line, talk)] == [False, True]
    assert not referee.hear(talk).aside
