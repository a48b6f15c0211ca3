"""Narrations of real length, from the project's own games."""

from itertools import cycle

from models.corpora import rows

GAME_WORDS = 4_500  # 30 minutes
WORDS_A_SECOND = 150 / 60


def narration(lang: str, words: int = GAME_WORDS) -> list[str]:
    """Games one after another, the latest first; they start again when they run out."""
    games = [game for game in reversed(rows("games")) if game["lang"] == lang]
    told = cycle(line["text"] for game in games for line in game["lines"] if not line.get("aside"))
    sentences, count = [], 0
    while count < words:
        sentences.append(next(told))
        count += len(sentences[-1].split())
    return sentences


def count_words(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)
