"""The spaCy component: `nlp.add_pipe("otp_referee")`. spaCy finds it by its entry point."""

from bisect import bisect_right

from spacy.language import Language
from spacy.tokens import Doc, Span

from otp_referee.base.languages import LANGUAGES
from otp_referee.base.text import fold
from otp_referee.research import DEFAULTS

NAME = "otp_referee"
_ON_DOC = ("coherence", "coherence_parts", "coherence_reason", "coherence_signature")
_ON_SPAN = ("fault_reason", "fault_confidence", "fault_against")


@Language.factory(
    NAME,
    default_config={
        "genre": DEFAULTS.genre.value,
        "strictness": DEFAULTS.strictness.value,
        "spans_key": "faults",
    },
    assigns=["doc.spans", *(f"doc._.{name}" for name in _ON_DOC)],
)
def make_component(
    nlp: Language, name: str, genre: str, strictness: str, spans_key: str
) -> "Coherence":
    lang = nlp.lang if nlp.lang in LANGUAGES else None
    return Coherence(lang, genre=genre, strictness=strictness, spans_key=spans_key)


class Coherence:
    """Each fault is a span, labelled with its kind. What is stored survives `Doc.to_bytes`.

    The text is cut into sentences as `referee score` cuts it, so both give the same score.
    """

    def __init__(self, lang: str | None, *, genre: str, strictness: str, spans_key: str) -> None:
        # spaCy imports this module whenever it makes a pipeline, so the rest waits until here.
        from otp_referee.research.score.settings import Settings

        self._lang, self._spans_key = lang, spans_key
        self._settings = Settings.of(genre, strictness)
        _declare_attributes()

    def __call__(self, doc: Doc) -> Doc:
        from otp_referee.research.score.story import score_with

        _declare_attributes()  # a pipeline sent to another process is not built again there
        score = score_with(self._settings, doc.text, self._lang)
        doc._.coherence, doc._.coherence_parts = score.coherence, score.parts
        doc._.coherence_reason, doc._.coherence_signature = score.reason, score.signature
        found = _locate(doc, [sentence.text for sentence in score.sentences])
        places = dict(zip((sentence.index for sentence in score.sentences), found, strict=True))
        faults = []
        for fault in score.challenges:
            span = Span(doc, *places[fault.index], label=fault.kind)
            span._.fault_reason, span._.fault_confidence = fault.reason, fault.confidence
            span._.fault_against = None if fault.against is None else places[fault.against]
            faults.append(span)
        doc.spans[self._spans_key] = faults
        return doc


def _declare_attributes() -> None:
    for owner, names in ((Doc, _ON_DOC), (Span, _ON_SPAN)):
        for name in names:
            if not owner.has_extension(name):
                owner.set_extension(name, default=None)


def _locate(doc: Doc, sentences: list[str]) -> list[tuple[int, int]]:
    """Each sentence's tokens. Only letters are compared, since cutting tidies the rest."""
    letters, starts = "", []
    for token in doc:
        starts.append(len(letters))
        letters += _letters(token.text)
    places, position = [], 0
    for wanted in map(_letters, sentences):
        position = max(position, letters.find(wanted, position))
        start = bisect_right(starts, position) - 1
        position += len(wanted)
        end = max(start + 1, bisect_right(starts, position - 1))
        while end < len(doc) and doc[end].is_punct and not doc[end - 1].whitespace_:
            end += 1
        places.append((start, end))
    return places


def _letters(text: str) -> str:
    return fold(text).replace(" ", "")
