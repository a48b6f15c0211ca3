"""A corpus, each story followed by its damaged copies."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from otp_referee.base.languages import tell
from otp_referee.research.io.columns import Story
from otp_referee.research.io.records import carried, plain
from otp_referee.research.io.rows import Fields
from otp_referee.research.perturbations import Damage, perturb
from otp_referee.research.score.admission import Unscorable, admit

_COLUMNS = {"id", "source", "damage", "lang", "sentences", "text"}


def damaged_copies(
    stories: Iterable[Story], damages: Sequence[Damage], seed: int, warn: Callable[[str], None]
) -> Iterator[Fields]:
    """A splice takes from the story before in that language; the first waits for the second."""
    previous: dict[str, list[str]] = {}
    first: dict[str, tuple[Story, list[str]]] = {}

    def copies(story: Story, told: list[str], lang: str, other: list[str]) -> Iterator[Fields]:
        yield _row(story, "none", told, lang)
        for damage in damages:
            if damaged := perturb(told, damage, lang, seed=seed, other=other):
                yield _row(story, damage.value, damaged, lang)
            else:
                warn(tell("research.notice.no_copy", place=story.place, damage=damage))

    for story in stories:
        if story.fault:
            continue
        try:
            sentences, lang = admit(story.telling, story.lang)
        except Unscorable as refusal:
            warn(tell("research.error.at", place=story.place, cause=refusal))
            continue
        told = [sentence.text for sentence in sentences if sentence.text.strip()]
        if lang in first:
            yield from copies(*first.pop(lang), lang, told)
        if lang in previous:
            yield from copies(story, told, lang, previous[lang])
        else:
            first[lang] = story, told
        previous[lang] = told
    for lang, (story, told) in first.items():
        yield from copies(story, told, lang, [])


def _row(story: Story, damage: str, sentences: list[str], lang: str) -> Fields:
    names = {
        "id": f"{story.id}/{damage}",
        "source": plain(story.id),
        "damage": damage,
        "lang": lang,
    }
    texts = {"text": " ".join(sentences), "sentences": sentences}
    return names | carried(story.columns, _COLUMNS) | texts
