"""Our matcher beside its peers, on the same patterns: python -m benchmarks.matcher [FILE...]"""

import gc
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil
import spacy
from ahocorasick_rs import BytesAhoCorasick
from flashtext import KeywordProcessor
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from benchmarks.narration import GAME_WORDS, WORDS_A_SECOND, count_words, narration
from otp_referee.base.languages import LANGUAGES, detect_language, user_language
from otp_referee.cards.card import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.matching.matcher import Matcher
from otp_referee.nlp.catalogue import PIPELINES
from otp_referee.transcript import read_transcript

Search = Callable[[str], object]
OURS = "ours, as `spot` runs it"
BARE, FLASHTEXT, SPACY = "bare Aho-Corasick scan", "flashtext", "spaCy lemma matcher"


def _bare(patterns: list[str]) -> Search:
    search = BytesAhoCorasick([f" {p} ".encode() for p in patterns]).find_matches_as_indexes
    return lambda text: search(text.encode(), True)


def _flashtext(patterns: list[str]) -> Search:
    processor = KeywordProcessor()
    processor.add_keywords_from_list(patterns)
    return lambda text: processor.extract_keywords(text, span_info=True)


def _spacy(patterns: list[str], lang: str) -> Search:
    nlp = spacy.load(PIPELINES[lang].folder() / "pipeline", exclude=["parser", "ner"])
    matcher = PhraseMatcher(nlp.vocab, attr="LEMMA")
    matcher.add("card", [Doc(nlp.vocab, words=p.split(), lemmas=p.split()) for p in patterns])
    return lambda text: matcher(nlp(text))


def _seconds(search: Search, sentences: list[str], rounds: int = 7) -> float:
    """The best of a few rounds, sentence by sentence."""
    times = []
    while len(times) < rounds and sum(times) < 1:
        start = time.process_time()
        for sentence in sentences:
            search(sentence)
        times.append(time.process_time() - start)
    return min(times)


def compare(sentences: list[str], lang: str, title: str) -> dict[str, float]:
    """Print the table, and give each contender's words a second."""
    cards, words = built_in_deck(lang).cards, count_words(sentences)
    patterns = Matcher(cards, lang).patterns

    contenders: dict[str, Callable[[], Search]] = {
        BARE: lambda: _bare(patterns),
        FLASHTEXT: lambda: _flashtext(patterns),
        OURS: lambda: Matcher(cards, lang).spot,
        SPACY: lambda: _spacy(patterns, lang),
    }
    print(f"\n{title}: {words:,} words, {len(patterns):,} patterns")
    print(f"{'':28}{'words/s':>12}{'x speech':>12}{'µs/sentence':>13}{'MB':>6}")
    searches, megabytes = {}, {}
    for name, build in contenders.items():
        gc.collect()
        before = psutil.Process().memory_info().rss
        searches[name] = build()
        _seconds(searches[name], sentences, 1)
        megabytes[name] = (psutil.Process().memory_info().rss - before) / 1e6
    # The contenders take turns, so that a busy moment does not fall on one of them.
    turns = [{name: _seconds(s, sentences, 1) for name, s in searches.items()} for _ in range(9)]
    speeds = {name: words / min(turn[name] for turn in turns) for name in searches}
    for name, speed in speeds.items():
        each, used = 1e6 * words / speed / len(sentences), megabytes[name]
        print(f"{name:28}{speed:12,.0f}{speed / WORDS_A_SECOND:12,.0f}{each:13.1f}{used:6.0f}")
    for peer in (FLASHTEXT, SPACY, BARE):
        print(f"  ours / {peer}: {speeds[OURS] / speeds[peer]:,.2f}")
    return speeds


def scaling(lang: str) -> None:
    cards, sentences = built_in_deck(lang).cards, narration(lang)
    matcher = Matcher(cards, lang)
    for times in (1, 10, 100):
        text = narration(lang, times * GAME_WORDS)
        print(f"  {times:>3} x the text: {1e3 * _seconds(matcher.spot, text):.0f} ms")
    # A larger deck also has more of its cards said. Both are shown: unsaid cards cost nothing.
    others = [Card(concept.name, concept.category) for concept in lexicon(lang)]
    made_up = [Card(f"{card.name}{n}x", card.category) for card in cards for n in range(9)]
    for label, more in (("unsaid", made_up), ("real", others[: 9 * len(cards)])):
        larger = Matcher([*cards, *more], lang)
        growth = _seconds(larger.spot, sentences, 30) / _seconds(matcher.spot, sentences, 30)
        print(f"  10 x the deck, {label} cards, {len(larger.patterns):,} patterns: x {growth:.2f}")


def main(files: list[str]) -> dict[str, dict[str, float]]:
    speeds = {}
    for lang in LANGUAGES:
        speeds[lang] = compare(narration(lang), lang, f"A game in {lang}")
        scaling(lang)
    for file in files:
        sentences = [said.text for said in read_transcript(Path(file))]
        compare(sentences, detect_language(" ".join(sentences)) or user_language(), file)
    return speeds


if __name__ == "__main__":
    main(sys.argv[1:])
