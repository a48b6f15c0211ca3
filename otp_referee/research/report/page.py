"""One self-contained HTML page for a story or a corpus."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from statistics import median, quantiles

from jinja2 import Environment, PackageLoader, StrictUndefined

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, tell, user_language
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, printable
from otp_referee.research.io.records import FIGURES
from otp_referee.research.io.rows import Fields

_MOST_CHARACTERS = 8


def report_page(records: Iterable[Fields], group: str | None, most: int) -> str:
    """Every score counts in the distribution; only the `most` lowest stories are kept whole."""
    groups: dict[str, list[float]] = defaultdict(list)
    signatures, total = set(), 0

    def counted() -> Iterator[Fields]:
        nonlocal total
        for total, record in enumerate(records, 1):
            if group and total == 1 and group not in record:
                raise RefereeError(tell("research.error.no_group", column=group))
            signatures.add(record["signature"])
            if record["coherence"] is not None:
                groups[str(record.get(group, "")) if group else ""].append(record["coherence"])
            yield record

    shown = heapq.nsmallest(
        most, counted(), lambda r: (r["coherence"] is None, r["coherence"] or 0)
    )
    if not shown:
        raise RefereeError(tell("research.error.no_story"))
    return _render(
        "page.html",
        {record["lang"] for record in shown if record["coherence"] is not None},
        shown=shown,
        total=total,
        unscored=total - sum(map(len, groups.values())),
        group=group,
        groups=sorted(groups.items(), key=lambda pair: -median(pair[1])),
        signatures=sorted(signatures),
    )


def notebook_cell(record: Fields) -> str:
    # Several cells share one page, so each needs anchors of its own.
    anchor = "s" + sha256(ascii(record).encode()).hexdigest()[:8]
    return _render("cell.html", {record["lang"]}, record=record, anchor=anchor)


def _render(template: str, langs: set[str], **fields: object) -> str:
    """In the stories' language, if they share one."""
    lang = next(iter(langs)) if len(langs) == 1 and langs <= set(LANGUAGES) else user_language()
    return _templates().get_template(template).render(fields, lang=lang, say=partial(say, lang))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("otp_referee.research.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.globals["FIGURES"] = FIGURES
    templates.filters |= {"excerpt": excerpt, "spread": _spread, "main_cast": _main_cast}
    return templates


def _spread(scores: Sequence[float]) -> list[float]:
    """The lowest score, the quartiles and the highest."""
    middle = quantiles(scores, method="inclusive") if scores[1:] else [scores[0]] * 3
    return [min(scores), *middle, max(scores)]


def _main_cast(sentences: Sequence[Fields]) -> list[str]:
    cast = Counter(name for each in sentences for name in each["characters"])
    return [name for name, _ in cast.most_common(_MOST_CHARACTERS)]
