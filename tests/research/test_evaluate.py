import numpy as np
import pytest
from scipy import stats

from otp_referee.research import agreement
from otp_referee.research.evaluate.findings import Case, against_labels
from otp_referee.research.perturbations import perturb


def test_the_statistics_agree_with_scipy_where_values_tie():
    ours, theirs = np.random.default_rng(1).integers(5, size=(2, 60))
    assert agreement.spearman(ours, theirs) == pytest.approx(stats.spearmanr(ours, theirs)[0])
    sound, faulty = ours[theirs == 0], ours[theirs != 0]
    area = stats.mannwhitneyu(sound, faulty)[0] / len(sound) / len(faulty)
    assert agreement.area_under_curve(ours, theirs) == pytest.approx(area)


def test_a_word_count_in_disguise_is_unmasked():
    length, noise, other_noise = np.random.default_rng(2).normal(size=(3, 500))
    score, rating = length + 0.5 * noise, length + 0.5 * other_noise
    found = agreement.estimate(agreement.spearman, score, rating)
    assert 0.7 < found.low < found.value < found.high < 0.9
    assert abs(agreement.spearman_at_fixed_length(score, rating, length)) < 0.1
    assert agreement.estimate(agreement.spearman, [1] * 500, rating).value is None


def test_any_metric_is_judged_by_story_and_by_system(command, table):
    lines = ["note;mine;team", *(f"{n},5;{-n};{'abc'[n // 2]}" for n in range(6)), ";3;a"]
    options = "--rating", "note", "--metric", "mine", "--system", "team"
    file = table(lines, "rated.csv")
    found = command("evaluate", file, *options, "--json").records
    figures = [(f["test"], f["n"], f["spearman"]["value"], f["kendall"]["value"]) for f in found]
    assert figures == [("ratings by story", 6, -1, -1), ("ratings by system", 3, -1, -1)]
    assert "-1.00 [-1.00, -1.00]" in command("evaluate", file, *options).out


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "x"}, "no column “rating”"),
        ({"text": "x", "rating": "good"}, "line 1: “rating” is not a number"),
        ({"rating": 1}, "neither stories nor scores"),
    ],
)
def test_a_table_that_cannot_be_evaluated_is_refused(command, table, row, cause):
    done = command("evaluate", table([row]))
    assert (done.status, cause in done.err) == (2, True)


def test_challenges_are_set_against_located_faults():
    label, hit = {"kind": "contradiction", "at": 3}, {"kind": "contradiction", "index": 3}
    rows = [(label, [hit], 0.1), (label, [hit], 0.2), (label, [hit | {"index": 4}], 0.6)]
    rows += [(label, [], 0.3), (None, [], 0.5)]
    cases = [Case("", {"fault": fault}, {"ours": score}, said) for fault, said, score in rows]
    area, located = against_labels(cases, "fault")
    assert area["area_under_curve"]["value"] == 0.75
    assert (located["recall"]["value"], located["precision"]["value"]) == (0.5, 0.6667)


def test_from_perturb_to_evaluate_with_the_baselines(command, table, tales, tmp_path):
    stories = table([{"sentences": tales["en"][n : n + 3]} for n in range(3)])
    damaged, scores = tmp_path / "damaged.csv", tmp_path / "scores.jsonl"
    command("perturb", stories, "--damage", "repeat", "-o", damaged)
    command("score", damaged, "-o", scores)
    found = command("evaluate", damaged, "--scores", scores, "--json").records
    wins = {each["measure"]: each["original_wins"]["value"] for each in found}
    assert (wins["coherence"], wins["neighbour cosine"], wins["TextDescriptives"]) == (1, 0, 0)
    alone = command("evaluate", scores, "--json").records
    assert alone[0] == found[0]
    refused = command("evaluate", table([{"text": "", "rating": 1}]), "--scores", scores)
    assert "not of this story" in refused.err


def test_every_story_gets_every_damage_and_the_seed_decides(command, table, tales):
    rows = [
        {"id": "a", "sentences": tales["fr"] * 3},
        {"id": "b", "sentences": tales["fr"][::-1] * 3},
    ]
    done = command("perturb", table(rows))
    assert (len(done.records), done.err) == (16, "")
    assert {len(row["sentences"]) for row in done.records} == {18}
    assert done.out == command("perturb", table(rows)).out
    assert done.out != command("perturb", table(rows), "--seed", 1).out


def test_a_damage_that_cannot_be_done_is_said(command, table):
    done = command("perturb", table([{"text": "The fox stole a hen."}]), "--damage", "shuffle")
    assert [row["damage"] for row in done.records] == ["none"]
    assert "shuffle" in done.err


@pytest.mark.parametrize(
    ("lang", "said", "denied"),
    [
        ("en", "The king was glad.", "The king was not glad."),
        ("en", "The king opened the door.", "The king never opened the door."),
        ("en", "The king didn't sleep.", "The king did sleep."),
        ("fr", "Le roi lui donne une pomme.", "Le roi ne lui donne pas une pomme."),
        ("fr", "Le roi a ouvert la porte.", "Le roi n’a pas ouvert la porte."),
        ("fr", "Le roi ne se leva pas.", "Le roi se leva."),
    ],
)
def test_negation(lang, said, denied):
    assert perturb(["…", said], "negate", lang) == ["…", denied]


def test_two_characters_swap_parts_halfway():
    told = ["The wolf met a shepherd.", "The wolf bit the shepherd."]
    assert perturb(told, "swap", "en") == [told[0], "The shepherd bit the wolf."]


@pytest.mark.parametrize(
    ("lang", "told", "swapped"),
    [
        (
            "en",
            ["Mara met a wolf, and Mara fed the wolf.", "The grey wolf followed Mara home."],
            "Mara followed the wolf home.",
        ),
        (
            "fr",
            ["Anne salua le roi, et le roi salua Anne.", "Le roi parla du jardin d'Anne."],
            "Anne parla du jardin du roi.",
        ),
        (
            "fr",
            ["Un ogre vit une fée.", "La fée donna une pomme à l'ogre."],
            "L’ogre donna une pomme à la fée.",
        ),
        ("en", ["A baker rose at dawn.", "He lit his oven."], "The stranger lit his oven."),
    ],
)
def test_a_swap_keeps_the_articles_right(lang, told, swapped):
    assert perturb(told, "swap", lang) == [told[0], swapped]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_short_story_alone_gets_every_damage_whatever_the_seed(command, table, tales, lang):
    story = table([{"sentences": tales[lang][:4]}])
    for seed in range(10):
        done = command("perturb", story, "--seed", seed)
        assert (len({row["text"] for row in done.records}), done.err) == (8, "")


def test_evaluate_runs_as_a_command_of_its_own(referee, table):
    rows = [{"rating": n, "mine": n * n} for n in range(5)]
    done = referee("evaluate", table(rows), "--metric", "mine")
    assert (done.returncode, done.stderr) == (0, "")
    assert "1.00 [ 1.00,  1.00]" in done.stdout
