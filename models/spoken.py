"""Trains the head "spoken", and the regressions of stagnation, listing and absurdity."""

from collections import defaultdict
from collections.abc import Mapping

from models.corpora import Narration, draw, narrations
from models.grounds import Weighing, train_ground
from models.heads import Case, train_head
from models.moments import Moment, replay
from models.passes import in_parallel, parses_remembered
from otp_referee.referee.challenges import absurdity, listing, stagnation
from otp_referee.referee.challenges.hearing import OUTPUTS, Hearing, Logits, in_context

_GAMES_KEPT = 3  # one in so many: they have none of these faults, and each line costs a pass


def train_spoken() -> None:
    told = [n for n in narrations() if n.kind != "game" or draw(n.group) % _GAMES_KEPT == 0]
    with parses_remembered():
        cases = {m: case for found in in_parallel(_cases, told) for m, case in found.items()}
        table = train_head("spoken", list(cases.values()), epochs=6).tolist()
        logits = {m: dict(zip(OUTPUTS, r, strict=True)) for m, r in zip(cases, table, strict=True)}
        weighings = [_weighings(narration, logits) for narration in told]
    for ground in OUTPUTS:
        train_ground(ground, [w for by_ground in weighings for w in by_ground[ground]], told)


def _cases(narration: Narration) -> dict[Moment, Case]:
    """Each studied sentence in its context, and the one that leads to a gradual fault."""
    is_gradual = narration.against is None and all(f["against"] is None for f in narration.faults)
    cases = {}
    for moment, memory in replay(narration):
        before = Moment(narration, moment.place - 1)
        for each in (before, moment) if is_gradual else (moment,):
            if each.place >= 0 and each not in cases:
                labels = [each.label(output) for output in OUTPUTS]
                weight = 3 if 1 in labels else 1
                question = in_context(memory, each.place)
                cases[each] = Case.of(question, labels, narration.group, weight)
    return cases


def _weighings(narration: Narration, logits: Mapping[Moment, Logits]) -> dict[str, list[Weighing]]:
    found = defaultdict(list)
    for moment, memory in replay(narration):
        before = logits.get(Moment(narration, moment.place - 1), {})
        hearing = Hearing(memory, logits[moment], before)
        by_ground = {
            "stagnation": stagnation.clues(hearing),
            "listing": listing.clues(hearing),
            "absurdity": absurdity.clues(hearing, "absurdity"),
            "nonsense": absurdity.clues(hearing, "nonsense"),
        }
        for ground, clues in by_ground.items():
            found[ground].append(Weighing(moment, clues, moment.label(ground)))
    return found
