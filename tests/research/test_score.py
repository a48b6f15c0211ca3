import json
import subprocess
import sys

import pandas
import pytest
import spacy
from spacy.tokens import Doc

from models.corpora import rows
from otp_referee import RefereeError, score_corpus, score_story
from otp_referee.research.io.records import PARTS
from otp_referee.research.perturbations import perturb
from otp_referee.research.score.parts import blend

FOREIGN = {
    "en": ["The admiral ordered every cannon thrown overboard.", "His sailors refused to obey."],
    "fr": ["L'amiral fit jeter tous les canons à la mer.", "Ses matelots refusèrent d'obéir."],
}


def own_share(score):
    """In six sentences, one false challenge outweighs any damage. The rulings have their tests."""
    return blend(score.parts | {"consistency": None})


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_damage_lowers_the_score_and_rough_typing_does_not(tales, lang):
    whole = score_story(tales[lang])
    assert whole.lang == lang
    assert all(0 <= whole.parts[name] <= 1 for name in PARTS)
    for damage, part in {
        "shuffle": "flow",
        "repeat": "progression",
        "splice": "continuity",
    }.items():
        damaged = score_story(perturb(tales[lang], damage, lang, other=FOREIGN[lang]))
        assert own_share(damaged) < own_share(whole), damage
        assert damaged.parts[part] < whole.parts[part], damage
    rough = score_story(perturb(tales[lang], "bare", lang))
    assert abs(own_share(rough) - own_share(whole)) < 0.05


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_tale_and_unrelated_sentences_lie_far_apart(tales, lang):
    others = [row["sentences"][2] for row in rows("stories") if row["lang"] == lang]
    tale, noise = score_story(tales[lang]), score_story(others[::200][:6], lang)
    assert (tale.band, noise.band) == ("sound", "threadless")
    assert tale.coherence - noise.coherence > 0.4


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_story_that_gets_nowhere_has_no_outcome(tales, lang):
    outcomes = [sentence.outcome for sentence in score_story(tales[lang]).sentences]
    assert max(outcomes[:4]) < 0.5 < outcomes[-1]


def test_spelling_is_not_coherence():
    told = ["leo a entendu un brui dan la cave", "il a pri une bougi et il est dessendu"]
    score = score_story([*told, "cété son cha qui été coinsé", "il la remonté dan sé bra"], "fr")
    assert (score.band, score.challenges) == ("sound", ())
    assert score.parts["plausibility"] > 0.8


def test_a_text_scores_as_its_sentences_do(tales):
    assert score_story(" ".join(tales["en"])) == score_story(tales["en"])


def test_the_challenges_are_those_of_watch(command, table, faulty):
    transcript = table([{"text": text} for text in faulty], "game.jsonl")
    heard = command("watch", transcript, "--json", "--strictness", "strict").records
    raised = [c | {"index": v["index"]} for v in heard for c in v["challenges"]]
    assert [(c["kind"], c["index"], c["against"]) for c in raised] == [("contradiction", 4, 1)]
    for source in ([table([{"sentences": faulty}])], [transcript, "--transcript"]):
        [record] = command("score", *source, "--json", "--strictness", "strict").records
        assert [{key: c[key] for key in raised[0]} for c in record["challenges"]] == raised
        assert record["challenges"][0]["evidence"] == faulty[1]


def test_a_timed_transcript_keeps_its_silence(command, tmp_path):
    file = tmp_path / "game.srt"
    file.write_text(
        "1\n00:00:01,000 --> 00:00:03,000\nA fox lived in the wood.\n\n"
        "2\n00:00:15,000 --> 00:00:17,000\nOne day he met a hen.\n"
    )
    [record] = command("score", file, "--json").records
    assert [(c["kind"], c["index"]) for c in record["challenges"]] == [("silence", 1)]


@pytest.mark.parametrize(
    ("story", "lang", "reason"),
    [
        (" \n", None, "empty"),
        ([], "fr", "empty"),
        ("The king went home.", "en", "too short"),
        (
            "I'm sorry, but I cannot write that story. Could you give me another prompt?",
            "en",
            "tell a",
        ),
        (
            "Battez les œufs avec le sucre. Ajoutez la farine et enfournez vingt minutes.",
            "fr",
            "tell a",
        ),
        ("... 12 !", "en", "empty"),
        (
            "Había una vez un rey que vivía en un castillo muy grande con sus hijas.",
            None,
            "none of",
        ),
        (
            "Es war einmal ein König, der hatte drei schöne Töchter und war sehr alt.",
            None,
            "none of",
        ),
        (
            "C'era una volta un re che aveva tre figlie e viveva in un grande castello.",
            None,
            "none of",
        ),
        ("昔々、ある所におじいさんとおばあさんが住んでいました。", None, "none of"),
        (
            "Il était une fois un meunier qui vivait seul avec ses trois filles.",
            "en",
            "does not seem",
        ),
        ("Es war einmal.", "de", "unknown language"),
        (["the wolf ran " * 400], "en", "past the limit"),
        pytest.param("The wolf ran. " * 100_000, "en", "past the limit", id="huge"),
    ],
)
def test_what_cannot_be_scored_gets_null_and_a_reason(story, lang, reason):
    score = score_story(story, lang)
    assert score.coherence is None
    assert set(score.parts.values()) == {None}
    assert reason in score.reason


def test_one_long_sentence_has_no_flow():
    score = score_story(
        "The fox, who had eaten nothing for a week, crept into the yard at dusk, seized the "
        "fattest of the farmer's hens, and carried her off to his den under the hill."
    )
    assert score.parts["flow"] is None
    assert 0 < score.coherence <= 1


def test_the_signature_follows_the_settings():
    signatures = {score_story("", genre=genre).signature for genre in ("tale", "any")}
    assert {each.split("|")[1] for each in signatures} == {"genre:tale", "genre:any"}
    with pytest.raises(RefereeError, match="unknown genre"):
        score_story("The fox ran.", genre="epic")


def test_a_frame_keeps_its_columns_and_no_score_depends_on_its_batch(tales):
    texts = [" ".join(tales["fr"][:3]), None, " ".join(tales["en"][:3])]
    frame = score_corpus(pandas.DataFrame({"story": texts, "age": [7, 8, 9]}), text_column="story")
    assert frame["age"].tolist() == [7, 8, 9]
    assert frame["coherence"].isna().tolist() == [False, True, False]
    assert frame["coherence"][2] == score_story(texts[2]).coherence
    assert score_corpus(texts[2:], sentences=True)["sentence_text"].tolist() == tales["en"][:3]


def test_the_terminal_shows_faults_and_obeys_nothing(command, table, faulty):
    rows = [{"id": "\x1b[2Jtale", "sentences": faulty}]
    done = command("score", table(rows), "--strictness", "strict", "--sentences")
    assert "! Contradiction." in done.out
    assert "\x1b" not in done.out
    assert done.out.splitlines()[-1].startswith("otp-referee:")


def test_a_pipe_holds_a_table_or_a_story(referee):
    rows = referee("score", "--json", stdin='{"id": "a", "text": ""}\n{"id": "b", "text": ""}\n')
    assert [json.loads(line)["id"] for line in rows.stdout.splitlines()] == ["a", "b"]
    assert json.loads(referee("score", "--json", stdin="1 2\n3\n").stdout)["id"] == "-"


def test_the_spacy_component_marks_the_faulty_sentence(faulty):
    nlp = spacy.blank("en")
    nlp.add_pipe("otp_referee", config={"strictness": "strict"})
    text = "\n\n".join(faulty).replace("his horse", "his\nhorse")
    doc = Doc(nlp.vocab).from_bytes(nlp(text).to_bytes())
    [span] = doc.spans["faults"]
    assert (span.label_, span.text.split()) == ("contradiction", faulty[4].split())
    assert doc[slice(*span._.fault_against)].text == faulty[1]
    assert doc._.coherence == score_story(text, strictness="strict").coherence
    assert nlp("")._.coherence_reason == "the story is empty"


def test_a_childs_spelling_is_scored_once_the_language_is_named():
    story = "il été une foi un roi ki avé troi fille et un chato tré gran. il été tré gentil"
    assert score_story(story, "fr").coherence > 0


def test_research_allows_any_genre_unless_told_otherwise(command, table):
    nlp = spacy.blank("en")
    nlp.add_pipe("otp_referee")
    signatures = {
        score_story("").signature,
        score_corpus([""])["signature"][0],
        nlp("")._.coherence_signature,
        command("score", table([{"text": ""}]), "--json").records[0]["signature"],
    }
    assert {each.split("|")[1] for each in signatures} == {"genre:any"}


def test_scores_line_up_with_the_frame_that_they_came_from(tales):
    texts = [" ".join(tales["en"][:n]) for n in (5, 0, 6)]
    frame = pandas.DataFrame({"text": texts}, index=["Zoé", "Ali", "Max"])
    frame["coherence"] = score_corpus(frame)["coherence"]
    assert frame["coherence"].notna().tolist() == [True, False, True]
    by_sentence = score_corpus(frame["text"][:2], sentences=True)
    assert by_sentence.index.tolist() == ["Zoé"] * 5 + ["Ali"]


@pytest.mark.parametrize("story", [None, float("nan"), b"The fox ran.", [1], {"text": "x"}])
def test_what_is_no_text_gets_a_reason(story):
    assert "a text or a list" in score_story(story).reason


def test_half_a_character_is_left_out(tales):
    assert score_story([f"{text}\ud83d" for text in tales["en"]]) == score_story(tales["en"])


def test_the_spacy_attributes_are_there_before_the_component_runs_in_this_process(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import spacy\n"
        "from spacy.tokens import DocBin\n"
        "if __name__ == '__main__':\n"
        "    nlp = spacy.blank('en')\n"
        "    nlp.add_pipe('otp_referee')\n"
        "    saved = DocBin(docs=nlp.pipe(['1', '2'], n_process=2), store_user_data=True)\n"
        "    for doc in saved.from_bytes(saved.to_bytes()).get_docs(nlp.vocab):\n"
        "        print(doc._.coherence_reason)\n"
    )
    printed = subprocess.check_output([sys.executable, script], text=True)
    assert printed == "the story is empty\n" * 2
