"""Features of a URL alone, of the kinds that the MeURLin classifier makes."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from urllib.parse import unquote

from linker.namesakes import lexicon

_PARTS = re.compile(r"(?:(?P<scheme>\w+)://)?(?P<host>[^/?]*)(?P<path>[^?]*)(?P<query>.*)", re.DOTALL)
_CHUNK = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_DICTIONARY_WORDS = 30_000  # further down, the web's list has "allposters" as a word
_LONGEST_WORD, _MOST_CHARACTERS, _MOST_WORDS = 20, 500, 30
_UNKNOWN_COST, _LETTER_COST = 10.0, 2.5  # an unknown stretch is dearer than a word, and cheaper than three


def url_features(url: str) -> Iterator[str]:
    """Each word; the word with its part of the URL; lengths; shapes; n-grams; and ordered pairs."""
    parts = _PARTS.fullmatch(unquote(url[:_MOST_CHARACTERS]))
    sequence: list[str] = []
    for place, written in parts.groupdict("").items() if parts else ():
        chunks = _CHUNK.findall(written)
        words = [word for chunk in chunks for word in segment(chunk.lower())]
        sequence += words
        yield from (f"{place}:{word}" for word in words)
        yield from (f"{place} length:{len(word)}" for word in words)
        yield from (f"{place} digits:{len(chunk)}" for chunk in chunks if chunk.isdecimal())
        yield from (f"{place} capitals:{chunk.isupper()}" for chunk in chunks if chunk[0].isupper())
    sequence = sequence[:_MOST_WORDS]
    for size in 1, 2, 3:
        yield from (" ".join(sequence[start : start + size]) for start in range(len(sequence) - size + 1))
    yield from map(">".join, combinations(sequence, 2))


@lru_cache(maxsize=1 << 16)
def segment(letters: str) -> tuple[str, ...]:
    """The likeliest words that run together as these letters: "allposters" is "all", "posters"."""
    costs = _costs()
    best: list[tuple[float, tuple[str, ...]]] = [(0, ())]  # for each length of prefix

    def ending(start: int, end: int) -> tuple[float, tuple[str, ...]]:
        word = letters[start:end]
        cost = costs.get(word, _UNKNOWN_COST + _LETTER_COST * len(word))
        return best[start][0] + cost, (*best[start][1], word)

    for end in range(1, len(letters) + 1):
        best.append(min(ending(start, end) for start in range(max(0, end - _LONGEST_WORD), end)))
    return best[-1][1]


@cache
def _costs() -> dict[str, float]:
    words, rarities = (column[:_DICTIONARY_WORDS] for column in lexicon.web_words())
    return {word.decode(): float(cost) for word, cost in zip(words, rarities, strict=True) if len(word) > 1}
