"""The referee on the test split of `corpora/`, which nothing learnt from: `make quality`.

python -m benchmarks.quality [MEASURE...]
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import starmap
from typing import TypeVar

from models.corpora import Row, rows, tale_lines, told_in, twin_of
from otp_referee import Card, Referee
from otp_referee.base.languages import LANGUAGES
from otp_referee.matching.matcher import Matcher
from otp_referee.referee.rulings.card_ruling import CardRuling
from otp_referee.table.following.followed import Followed
from otp_referee.table.following.follower import Follower

Result = TypeVar("Result")

_SLACK = {"stagnation": 2, "listing": 1}  # gradual faults may be raised a little off
_FAR, _FAR_GAMES = 100, 3


def share(flags: Iterable[bool]) -> str:
    flags = list(flags)
    return f"{sum(flags) / max(1, len(flags)):.2f} of {len(flags)}"


def _test(name: str, lang: str) -> list[Row]:
    return [row for row in rows(name) if (row["lang"], row["split"]) == (lang, "test")]


def _judged(judge: Callable[[Row], Result], cases: list[Row]) -> list[tuple[Row, Result]]:
    with ThreadPoolExecutor(2) as pool:
        return list(zip(cases, pool.map(judge, cases), strict=True))


def _after(lang: str, told: Sequence[str]) -> Referee:
    referee = Referee(lang)
    for sentence in told:
        referee.remember(sentence)
    return referee


def _ask(row: Row) -> CardRuling:
    card = Card(row["card"], row["category"])
    return Referee(row["lang"]).ask(card, row["text"], row.get("context", []))


def _is_spotted(row: Row) -> bool:
    return bool(Matcher([Card(row["card"], row["category"])], row["lang"]).spot(row["text"]))


def cards(lang: str) -> None:
    for name in ("mentions", "paraphrases"):
        ruled = _judged(_ask, _test(name, lang))
        wrong = share(r.mentioned != row["mentioned"] and r.ruling != "vote" for row, r in ruled)
        print(
            f"{lang} {name}: right {share(r.mentioned == row['mentioned'] for row, r in ruled)}, "
            f"wrong with no vote {wrong}; the matcher alone is right "
            f"{share(_is_spotted(row) == row['mentioned'] for row, _ in ruled)}"
        )
    ruled = _judged(_ask, _test("importance", lang))
    print(f"{lang} importance: {share(r.important == row['important'] for row, r in ruled)}")


def endings(lang: str) -> None:
    tales = {story["id"]: twin_of(story) for story in rows("stories")}
    cases = [row for row in _test("endings", lang) if row["story"] in tales]
    ruled = _judged(lambda row: _after(lang, tales[row["story"]]).ending(row["ending"]), cases)
    accepted = share(r.sensible for row, r in ruled if row["sensible"])
    refused = share(not r.sensible for row, r in ruled if not row["sensible"])
    print(f"{lang} endings: fitting accepted {accepted}, senseless refused {refused}")


def _raised(lang: str, told: Sequence[str]) -> list[tuple[str, int]]:
    referee = Referee(lang)
    return [(c.kind, v.index) for v in map(referee.hear, told) for c in v.challenges]


def stories(lang: str) -> None:
    test = _test("stories", lang)
    faulty = _judged(lambda row: _raised(lang, row["sentences"][: row["fault"]["at"] + 1]), test)
    for kind in ("contradiction", "stagnation", "listing", "absurdity"):
        found = (
            any(k == kind and row["fault"]["at"] - at <= _SLACK.get(kind, 0) for k, at in raised)
            for row, raised in faulty
            if row["fault"]["kind"] == kind
        )
        print(f"{lang} stories, {kind} found: {share(found)}")
    twins = _judged(lambda row: _raised(lang, twin_of(row)), test)
    print(f"{lang} sound twins challenged: {share(bool(raised) for _, raised in twins)}")


def games(lang: str) -> None:
    found, right = [], []
    for game, raised in _judged(lambda game: _raised(lang, told_in(game)), _test("games", lang)):
        planted = [(fault["kind"], tale_lines(game).index(fault["at"])) for fault in game["faults"]]
        found += [fault in raised for fault in planted]
        right += [challenge in planted for challenge in raised]
    print(f"{lang} games: found {share(found)}, right {share(right)}")


def calls(lang: str) -> None:
    """Whole games with their table talk: as a transcript, then as a microphone hears them."""
    for is_named in (True, False):

        def follow(game: Row, is_named: bool = is_named) -> list[Followed]:
            follower = Follower(lang, hands=game["hands"] if is_named else None)
            said = ((x["text"], x["speaker"] if is_named else None) for x in game["lines"])
            return list(starmap(follower.hear, said))

        talk, tale, followed, invented = [], [], [], []
        for game, heard in _judged(follow, _test("calls", lang)):
            for line, got in zip(game["lines"], heard, strict=True):
                (talk if line.get("aside") else tale).append(got.verdict.aside)
                called = [(each.move, each.card) for each in got.moves]
                if "move" in line:
                    followed.append(called == [(line["move"], line.get("card"))])
                else:
                    invented.append(bool(called))
        print(
            f"{lang} calls, {'with' if is_named else 'without'} speakers and hands: "
            f"talk set aside {share(talk)}, tale set aside {share(tale)}, "
            f"moves followed {share(followed)}, invented {share(invented)}"
        )


def far_apart(lang: str) -> None:
    """A game's slips, made only after 100 more sentences, from other games."""
    sound = [game for game in rows("games") if game["lang"] == lang and not game["faults"]]
    kept, offered, raised = [], [], []
    for game in [game for game in sound if game["split"] == "test"][:_FAR_GAMES]:
        others = [text for other in sound if other is not game for text in told_in(other)]
        referee = _after(lang, [*told_in(game), *others[:_FAR]])
        for slip in (slip for slip in rows("slips") if slip["story"] == game["id"]):
            verdict = referee.hear(slip["contradicts"])
            against = tale_lines(game).index(slip["against"])
            kept.append(referee.tale.is_in_sight(against))
            offered.append(referee.challenge("contradiction").against == against)
            raised.append(any(each.against == against for each in verdict.challenges))
            referee.rewind(verdict.index)
    print(
        f"{lang} facts {_FAR} sentences back: still in sight {share(kept)}, "
        f"offered to a challenger {share(offered)}, raised unasked {share(raised)}"
    )


if __name__ == "__main__":
    measures = {each.__name__: each for each in (cards, endings, stories, games, calls, far_apart)}
    for name in sys.argv[1:] or measures:
        for lang in LANGUAGES:
            measures[name](lang)
