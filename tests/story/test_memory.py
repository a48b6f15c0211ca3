import pytest

from otp_referee.story.memory import Memory
from otp_referee.story.recap import recap


def remembered(lang, *sentences):
    memory = Memory(lang)
    for index, sentence in enumerate(sentences):
        memory.add(sentence, index)
    return memory


def known(lang, *sentences):
    facts = remembered(lang, *sentences).facts()
    return {entity.label: {fact.value for fact in found} for entity, found in facts}


@pytest.mark.parametrize(
    ("lang", "sentences", "entity", "value"),
    [
        ("en", ["A king ruled the land.", "One night he died."], "king", "dead"),
        ("en", ["A king ruled the land.", "A wolf killed the monarch."], "king", "dead"),
        (
            "en",
            ["A miller named Odo lived there.", "Odo was locked in a tower."],
            "miller",
            "locked",
        ),
        ("en", ["The queen lost her ring."], "ring", "lost"),
        ("en", ["The soldiers burned the bridge."], "bridge", "destroyed"),
        ("en", ["The witch turned the prince into a frog."], "prince", "transformed"),
        ("en", ["The farmer had three goats."], "goats", "three"),
        ("en", ["The cobbler could not swim."], "cobbler", "swim"),
        ("en", ["The knight had a sister."], "knight", "sister"),
        ("en", ["The knight lived in a cave."], "knight", "cave"),
        ("fr", ["Une reine gouvernait le pays.", "Un soir, elle mourut."], "reine", "dead"),
        ("fr", ["Le géant brisa le miroir."], "miroir", "destroyed"),
        ("fr", ["La sorcière a enfermé le berger dans une tour."], "berger", "locked"),
        ("fr", ["La fillette portait un manteau rouge."], "manteau", "rouge"),
    ],
)
def test_what_a_tale_establishes(lang, sentences, entity, value):
    assert value in known(lang, *sentences)[entity]


@pytest.mark.parametrize(
    ("lang", "sentence", "entity"),
    [
        ("en", "The fox claimed that the king had died.", "king"),
        ("en", "The queen dreamed that the king died.", "king"),
        ("en", "The witch wanted to kill the king.", "king"),
        ("en", "If the king died, the land would fall.", "king"),
        ("en", "“The king is dead!” cried the page.", "king"),
        ("en", "The king did not die.", "king"),
        ("fr", "Le renard prétendit que le roi était mort.", "roi"),
        ("fr", "La sorcière voulait tuer le roi.", "roi"),
        ("fr", "« Le roi est mort ! » cria le page.", "roi"),
    ],
)
def test_lies_dreams_and_wishes_establish_nothing(lang, sentence, entity):
    assert "dead" not in known(lang, sentence)[entity]


def test_the_dead_may_rise():
    assert known("en", "The king died.", "A fairy revived the king.")["king"] == {"alive"}


def test_a_second_king_is_someone_else():
    lines = recap(remembered("en", "The king died.", "A new king was crowned."))
    assert [line for line in lines if line.startswith("King")] == [
        "King: dead (1)",
        "King: new (2)",
    ]


def test_the_search_stays_bounded_and_reaches_the_start():
    filler = [f"The queen counted sheep number {n}." for n in range(80)]
    memory = remembered("en", "The queen was mute.", *filler, "The queen sang.")
    assert 0 in memory.related()
    assert len(memory.related()) < 30
