"""The rulings on the test split of `corpora/`, beside simple baselines: `make quality`.

Nothing was trained or tuned on that split. A baseline's threshold is set on the validation split.
"""

import sys
from collections.abc import Callable, Sequence

from models.cards import claim_of
from models.corpora import Narration, Row, narrations, rows, split_of
from models.endings import proposals
from models.passes import in_parallel, parses_remembered, remember_passes
from otp_referee.base.languages import LANGUAGES
from otp_referee.game.grounds import Ground
from otp_referee.nlp.embedder import embed
from otp_referee.nlp.parser import parse
from otp_referee.referee.challenges.listener import Listener
from otp_referee.referee.options import Strictness
from otp_referee.referee.rulings.card_ruling import rule_on
from otp_referee.referee.rulings.ending import rule_on_ending
from otp_referee.story.syntax import OBJECTS, SUBJECTS

_SLACK = {Ground.STAGNATION: 2, Ground.LISTING: 1}  # gradual faults may be raised a little off
_FAR = 100
_LISTED = ("inflection", "derivation", "synonym", "kind")


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags) / max(1, len(flags)):.2f} of {len(flags)}"


def _of(labelled: list[Row], lang: str, split: str = "test") -> list[Row]:
    return [row for row in labelled if (row["lang"], row["split"]) == (lang, split)]


def _tuned(
    score: Callable[[Row], float], validation: list[Row], label: str
) -> Callable[[Row], bool]:
    scored = [(score(row), row[label]) for row in validation]
    best = max((n / 100 for n in range(100)), key=lambda t: sum((s > t) == y for s, y in scored))
    return lambda row: score(row) > best


def _cosine(row: Row) -> float:
    return float(embed(row["text"]) @ embed(row["card"].lower()))


def _is_spotted(row: Row) -> bool:
    found = claim_of(row).candidate
    return found is not None and found.confidence >= 0.5


def _is_mentioned(row: Row) -> bool:
    return rule_on(claim_of(row), []).mentioned


def mentions(lang: str) -> None:
    for name in ("mentions", "heard"):
        test = _of(rows(name), lang)
        cosine = _tuned(_cosine, _of(rows(name), lang, "validation"), "mentioned")
        for title, rule in (
            ("referee", _is_mentioned),
            ("matcher", _is_spotted),
            ("cosine", cosine),
        ):
            pairs = list(zip(in_parallel(rule, test), (r["mentioned"] for r in test), strict=True))
            precision = share([truth for said, truth in pairs if said])
            recall = share([said for said, truth in pairs if truth])
            print(f"{lang} {name}, {title}: precision {precision}, recall {recall}")
    listed = [row for row in _of(rows("mentions"), lang) if row["kind"] in _LISTED]
    print(f"{lang} matcher on {', '.join(_LISTED)}: {share(list(map(_is_spotted, listed)))}")


def importance(lang: str) -> None:
    def by_referee(row: Row) -> bool:
        return rule_on(claim_of(row), row["context"]).important

    def by_syntax(row: Row) -> bool:
        start, end = row["span"]
        inside = (word for word in parse(row["text"], lang) if start <= word.start < end)
        return any(word.role in (*SUBJECTS, *OBJECTS, "ROOT") for word in inside)

    test = _of(rows("importance"), lang)
    for title, rule in (("referee", by_referee), ("subject, object or root", by_syntax)):
        print(f"{lang} importance, {title}: {share([rule(r) == r['important'] for r in test])}")


def endings(lang: str) -> None:
    labelled = [row | {"proposal": proposal} for row, proposal in proposals()]
    validation = _of(labelled, lang, "validation")
    rules = {
        "referee": lambda row: rule_on_ending(row["ending"], row["proposal"].tale, lang).sensible,
        "cosine": _tuned(lambda row: row["proposal"].cosines.max(), validation, "sensible"),
    }
    test = _of(labelled, lang)
    for title, rule in rules.items():
        pairs = list(zip(in_parallel(rule, test), (row["sensible"] for row in test), strict=True))
        accepted = share([said for said, truth in pairs if truth])
        refused = share([not said for said, truth in pairs if not truth])
        print(f"{lang} endings, {title}: fitting accepted {accepted}, senseless refused {refused}")


def _raised(narration: Narration) -> list[tuple[Ground, int]]:
    listener, raised = Listener(narration.lang), []
    for index, text in enumerate(narration.sentences):
        listener.memory.add(text, index)
        opinions = listener.opinions(None, Strictness.NORMAL)
        raised += [(each.kind, index) for each in listener.aloud(opinions, Strictness.NORMAL)]
    return raised


def challenges(lang: str) -> None:
    test = [each for each in narrations() if each.lang == lang and split_of(each.group) == "test"]
    raised = dict(zip(test, in_parallel(_raised, test), strict=True))
    faulty, twins, games, tales = (
        [each for each in test if each.kind == kind] for kind in ("faulty", "twin", "game", "tale")
    )

    def found(told: list[Narration], ground: Ground) -> list[bool]:
        return [
            any(k is ground and abs(at - fault["at"]) <= _SLACK.get(k, 0) for k, at in raised[each])
            for each in told
            for fault in each.faults
            if fault["kind"] == ground
        ]

    for ground in list(Ground)[1:]:
        print(f"{lang} stories, {ground} found: {share(found(faulty, ground))}")
    print(f"{lang} sound twins challenged: {share([bool(raised[each]) for each in twins])}")
    right = [
        any((fault["kind"], fault["at"]) == challenge for fault in game.faults)
        for game in games
        for challenge in raised[game]
    ]
    print(f"{lang} games: found {share(found(games, Ground.CONTRADICTION))}, right {share(right)}")
    words = sum(len(sentence.split()) for tale in tales for sentence in tale.sentences)
    print(f"{lang} sound tales: {sum(len(raised[t]) for t in tales)} challenges in {words:,} words")


def far_apart(lang: str) -> None:
    """The stories' contradictions again, with 100 sentences of other games between the halves."""
    test = [each for each in narrations() if each.lang == lang and split_of(each.group) == "test"]
    games = (each for each in narrations() if (each.lang, each.kind) == (lang, "game"))
    between = [text for game in games if not game.faults for text in game.sentences][:_FAR]

    def is_found(story: Narration) -> bool:
        at, against = story.faults[0]["at"], story.faults[0]["against"]
        listener = Listener(lang)
        for index, text in enumerate([*story.sentences[:at], *between, story.sentences[at]]):
            listener.memory.add(text, index)
        said = listener.aloud(listener.opinions(None, Strictness.NORMAL), Strictness.NORMAL)
        return any(each.against == against for each in said)

    stories = [s for s in test if s.kind == "faulty" and s.faults[0]["against"] is not None]
    with parses_remembered():
        print(f"{lang} found across {_FAR} sentences: {share(in_parallel(is_found, stories))}")


if __name__ == "__main__":
    remember_passes()
    measures = {
        each.__name__: each for each in (mentions, importance, endings, challenges, far_apart)
    }
    for name in sys.argv[1:] or measures:
        for lang in LANGUAGES:
            measures[name](lang)
