from collections import Counter

import pytest
from rapidfuzz import fuzz, process

from models.corpora import FOLDER, group_of, rows, split_of, tale_lines, tales, told_in, twin_of
from otp_referee import Category
from otp_referee.base.text import fold

SAID = {"exact", "inflection", "derivation", "synonym", "kind", "paraphrase", "slip"}
UNSAID = {
    "other-sense",
    "idiom",
    "look-alike",
    "neighbour",
    "opposite",
    "broader",
    "denied",
    "implied",
    "unrelated",
}
MATTERS = {"actor", "patient", "goal", "setting", "cause", "turn"}
PASSING = {"scenery", "simile", "aside", "list-item", "label"}
ON_A_CARD = {"card": str, "category": str, "text": str}
SCHEMAS = {
    "mentions": (2000, ON_A_CARD | {"kind": str, "mentioned": bool}),
    "heard": (2000, ON_A_CARD | {"mentioned": bool}),
    "importance": (600, ON_A_CARD | {"kind": str, "context": list, "important": bool}),
    "stories": (250, {"voice": str, "sentences": list, "fault": dict, "twin": dict}),
    "games": (30, {"lines": list, "faults": list}),
    "endings": (600, {"story": str, "ending": str, "kind": str, "sensible": bool}),
    "paraphrases": (800, ON_A_CARD | {"kind": str, "context": list, "mentioned": bool}),
    "slips": (800, {"story": str, "at": int, "against": int, "contradicts": str, "word": str}),
    "plots": (100, {"voice": str, "sentences": list, "weak": dict}),
    "non-stories": (50, {"kind": str, "sentences": list}),
    "calls": (20, {"hands": dict, "lines": list}),
    "facts": (1000, {"context": list, "against": int, "contradicts": str, "consistent": str}),
}


@pytest.fixture(params=["fr", "en"])
def lang(request):
    return request.param


def of(name, lang):
    return [row for row in rows(name) if row["lang"] == lang]


@pytest.mark.parametrize("name", SCHEMAS)
def test_schema_count_and_split(name, lang):
    least, schema = SCHEMAS[name]
    found = of(name, lang)
    assert len({row["id"] for row in found}) == len(found) >= least
    for row in found:
        assert {field: type(row[field]) for field in schema} == schema, row["id"]
        assert row["split"] == split_of(group_of(row)), row["id"]
        if row.get("span"):
            assert 0 <= row["span"][0] < row["span"][1] <= len(row["text"]), row["id"]
    assert {row["split"] for row in found} == {"train", "validation", "test"}


def test_each_entrance_quotes_its_tale(lang):
    told = {game["id"]: told_in(game) for game in of("games", lang)}
    told |= {story["id"]: twin_of(story) for story in of("stories", lang)}
    found = of("entrances", lang)
    assert {row["kind"] for row in found} == {"new", "again", "nobody"}
    for row in found:
        assert told[row["story"]][row["at"]][slice(*row["span"])] == row["word"], row["id"]
        assert row["split"] == split_of(group_of(row)) != "test", row["id"]


def test_mentions_cover_every_kind(lang):
    found = of("mentions", lang)
    assert len({row["card"] for row in found}) >= 300
    assert {row["category"] for row in found} == set(Category)
    assert {row["kind"] for row in found if row["mentioned"]} == SAID
    assert {row["kind"] for row in found if not row["mentioned"]} == UNSAID


def test_a_blind_second_labelling_agrees(lang):
    first = {row["id"]: row["mentioned"] for row in of("mentions", lang)}
    agreed = [
        first[row["id"]] == row["mentioned"] for row in rows("second-labels") if row["id"] in first
    ]
    assert len(agreed) == 200
    assert sum(agreed) >= 190


@pytest.mark.parametrize("measure", [len, lambda text: text.count(",")], ids=["length", "commas"])
def test_form_gives_no_importance_away(lang, measure):
    found = of("importance", lang)
    assert {row["kind"] for row in found if row["important"]} == MATTERS
    assert {row["kind"] for row in found if not row["important"]} == PASSING
    values = [(measure(row["text"]), row["important"]) for row in found]
    for line in {value for value, _ in values}:
        assert 0.38 < sum((value > line) == label for value, label in values) / len(values) < 0.62


def test_stories_have_twins_and_endings(lang):
    stories = of("stories", lang)
    kinds = Counter(story["fault"]["kind"] for story in stories)
    assert kinds["contradiction"] >= 125
    assert min(kinds[kind] for kind in ("stagnation", "listing", "absurdity")) >= 40
    for story in stories:
        fault = story["fault"]
        assert 0 <= fault["from"] <= fault["at"] < len(story["sentences"]), story["id"]
        assert (fault["against"] is not None and fault["against"] < fault["at"]) == (
            fault["kind"] == "contradiction"
        )
        assert twin_of(story) != story["sentences"]
    assert {row["story"] for row in of("endings", lang)} <= {
        told["id"] for told in stories + of("games", lang)
    }


def test_games_and_tales(lang):
    games = of("games", lang)
    assert all(35 <= len(game["lines"]) <= 80 for game in games)
    assert all(4 <= f["at"] - f["against"] <= 60 for game in games for f in game["faults"])
    assert 0.28 < sum(not game["faults"] for game in games) / len(games) < 0.6
    lengths = [len(file.read_text("utf-8").split()) for file in (FOLDER / lang / "tales").iterdir()]
    assert len(lengths) >= 10
    assert min(lengths) >= 800


def test_slips_go_against_an_earlier_line_of_the_tale(lang):
    games = {game["id"]: game for game in of("games", lang)}
    for slip in of("slips", lang):
        assert slip["against"] in tale_lines(games[slip["story"]]), slip["id"]
        assert slip["against"] < slip["at"], slip["id"]
        assert slip["word"] in slip["contradicts"] != slip["consistent"], slip["id"]


def near_duplicates(lang):
    """Stock phrases are short, and a story may echo itself: neither counts."""
    # One sentence may be rated for two cards.
    owned = [(row["text"],) * 2 for name in ("mentions", "importance") for row in of(name, lang)]
    owned += [(row["id"], row["contradicts"]) for row in of("facts", lang)]
    owned += [(s["id"], text) for s in of("stories", lang) for text in s["sentences"] + twin_of(s)]
    owned += [(game["id"], line["text"]) for game in of("games", lang) for line in game["lines"]]
    owned += [(t["id"], text) for t in tales() if t["lang"] == lang for text in t["sentences"]]
    items = sorted({(len(fold(s)), fold(s), owner) for owner, s in owned if len(s.split()) >= 9})
    texts = [text for _, text, _ in items]
    for start in range(0, len(items), 500):
        longest = items[start : start + 500][-1][0] * 1.15
        rivals = [text for text in texts[start:] if len(text) <= longest]
        scores = process.cdist(
            texts[start : start + 500], rivals, scorer=fuzz.ratio, score_cutoff=93
        )
        for one, other in zip(*scores.nonzero(), strict=True):
            if one < other and items[start + one][2] != items[start + other][2]:
                yield items[start + one][1:], items[start + other][1:]


def test_no_near_duplicates_outside_twins(lang):
    assert list(near_duplicates(lang)) == []
