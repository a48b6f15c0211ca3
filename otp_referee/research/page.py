"""One self-contained HTML page for a story or a corpus."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import median

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, user_language
from otp_referee.base.messages import say
from otp_referee.research.charts import boxes, safe, timeline
from otp_referee.research.results import PARTS
from otp_referee.research.tables import Fields

_STYLE = Path(__file__).with_name("data") / "page.css"
_FIGURES = ("coherence", *PARTS)


def report_page(records: Iterable[Fields], group: str | None = None, most: int = 100) -> str:
    """Every score counts in the distribution; only the `most` lowest stories are kept whole."""
    groups: dict[str, list[float]] = defaultdict(list)
    signatures, total = set(), 0

    def counted() -> Iterator[Fields]:
        nonlocal total
        for total, record in enumerate(records, 1):
            if group and total == 1 and group not in record:
                raise RefereeError(f"the stories have no column “{group}”")
            signatures.add(record["signature"])
            if record["coherence"] is not None:
                groups[str(record.get(group, "")) if group else ""].append(record["coherence"])
            yield record

    shown = heapq.nsmallest(
        most, counted(), lambda r: (r["coherence"] is None, r["coherence"] or 0)
    )
    if not shown:
        raise RefereeError("there is no story to report on")
    langs = {record["lang"] for record in shown if record["coherence"] is not None}
    lang = langs.pop() if len(langs) == 1 and langs <= set(LANGUAGES) else user_language()
    title = say(lang, "research.page.title")
    body = [f"<h1>{title}</h1>"]
    if total > 1:
        body += _overview(groups, group, shown, total, lang)
    for number, record in enumerate(shown, 1):
        heading = f"<h2>{safe(record['id'])}</h2>"
        body.append(
            f'<section id="s{number}">{heading}{_story(record, f"s{number}", lang)}</section>'
        )
    signed = " ; ".join(f"<code>{safe(each)}</code>" for each in sorted(signatures))
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
        f"""style-src 'unsafe-inline'"><title>{title}</title>{_style()}</head>\n"""
        f'<body><main class="otp">{"".join(body)}'
        f"<footer>{say(lang, 'research.page.signature')} {signed}</footer></main></body></html>\n"
    )


def notebook_cell(record: Fields) -> str:
    lang = record["lang"] if record["lang"] in LANGUAGES else user_language()
    # Several cells share one page, so each needs anchors of its own.
    anchor = "s" + sha256(ascii(record).encode()).hexdigest()[:8]
    return f'{_style()}<div class="otp">{_story(record, anchor, lang)}</div>'


def _style() -> str:
    return f"<style>{_STYLE.read_text('utf-8')}</style>"


def _overview(
    groups: dict[str, list[float]], group: str | None, shown: list[Fields], total: int, lang: str
) -> Iterator[str]:
    title = say(lang, "research.part.coherence")
    if group:
        title = say(lang, "research.page.distribution", group=group)
    ranked = sorted(groups.items(), key=lambda pair: -median(pair[1]))
    named = {name if group else say(lang, "research.page.all"): found for name, found in ranked}
    yield f"<h2>{safe(title)}</h2>" + _figure(boxes(named, title), say(lang, "research.page.boxes"))
    if unscored := total - sum(map(len, groups.values())):
        yield f"<p>{say(lang, 'research.page.unscored', count=unscored)}</p>"
    yield f"<h2>{say(lang, 'research.page.stories')}</h2>"
    if len(shown) < total:
        yield f"<p>{say(lang, 'research.page.shown', shown=len(shown), total=total)}</p>"
    headings = [
        say(lang, "research.page.story"),
        *_headings(lang),
        say(lang, "research.page.faults"),
    ]
    rows = [
        [f'<a href="#s{n}">{safe(each["id"])}</a>', *_cells(each), str(len(each["challenges"]))]
        for n, each in enumerate(shown, 1)
    ]
    yield _table(headings, rows)


def _story(record: Fields, anchor: str, lang: str) -> str:
    if record["coherence"] is None:
        return f"<p>{safe(say(lang, 'research.page.no_score', reason=record['reason']))}</p>"
    faults, sentences = record["challenges"], record["sentences"]
    at_fault, cited = ({fault[key] for fault in faults} for key in ("index", "against"))
    text = []
    for sentence in sentences:
        index, words = int(sentence["index"]), safe(sentence["text"])
        role = "fault" if index in at_fault else "evidence" if index in cited else "sound"
        text.append(
            f'<sup>{index + 1}</sup> <span id="{anchor}-{index}" class="{role}">{words}</span>'
        )
    caption = say(lang, "research.page.timeline")
    chart = timeline(sentences, at_fault, caption, say(lang, "research.page.novelty"))
    listed = "".join(f"<li>{_fault(fault, anchor, lang)}</li>" for fault in faults)
    return (
        _table(_headings(lang), [_cells(record)])
        + _figure(chart, caption)
        + (f"<ul>{listed}</ul>" if faults else f"<p>{say(lang, 'research.page.no_fault')}</p>")
        + f'<p class="tale" lang="{safe(record["lang"])}">{" ".join(text)}</p>'
    )


def _fault(fault: Fields, anchor: str, lang: str) -> str:
    index, ground = int(fault["index"]), say(lang, f"language.ground.{fault['kind']}").capitalize()
    line = f'<a href="#{anchor}-{index}">{index + 1}. {ground}</a> — {safe(fault["reason"])}'
    if fault["against"] is None:
        return line
    against = int(fault["against"])
    words = say(lang, "research.page.evidence", number=against + 1)
    return f'{line} <a href="#{anchor}-{against}">{words}</a>'


def _headings(lang: str) -> list[str]:
    return [say(lang, f"research.part.{name}") for name in _FIGURES]


def _cells(record: Fields) -> list[str]:
    return ["–" if record[name] is None else f"{record[name]:.2f}" for name in _FIGURES]


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _figure(chart: str, caption: str) -> str:
    return f"<figure>{chart}<figcaption>{caption}</figcaption></figure>"
