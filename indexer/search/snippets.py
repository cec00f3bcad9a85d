"""The stretch of a page that best shows why it matched."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from indexer.scanner import scan

SNIPPET_TOKENS = 32
_LONGEST_SNIPPET_BYTES = 600
_MATCHES_TRIED = 200  # for each phrase


class ScannedPage:
    def __init__(self, text: bytes) -> None:
        self.text, self.scanned = text, scan([text], spans=True)
        self.numbers = {term: number for number, term in enumerate(self.scanned.terms())}


def snippet(page: ScannedPage, phrases: Sequence[Sequence[str]]) -> str:
    """The first run of tokens with the most distinct phrases, in the page's own spelling."""
    text, scanned, numbers = page.text, page.scanned, page.numbers
    found: list[tuple[int, int, int]] = []  # start, end, which phrase
    for which, phrase in enumerate(phrases):
        words = [numbers.get(word.encode(), len(numbers)) for word in phrase]
        starts = np.flatnonzero(scanned.tokens[: max(0, len(scanned.tokens) - len(words) + 1)] == words[0])
        for offset, word in enumerate(words[1:], 1):
            starts = starts[scanned.tokens[starts + offset] == word]
        found += [(start, start + len(words), which) for start in starts[:_MATCHES_TRIED].tolist()]
    start, end = _richest(sorted(found))
    first = max(0, start - max(0, SNIPPET_TOKENS - (end - start)) // 2)
    last = max(end, first + SNIPPET_TOKENS)
    begin = int(scanned.spans[first, 0]) if first else 0
    stop = int(scanned.spans[last - 1, 1]) if last < len(scanned.tokens) else len(text)
    stop = min(stop, begin + _LONGEST_SNIPPET_BYTES)
    words_shown = text[begin:stop].decode(errors="ignore").replace("\n", " ")
    return f"{'… ' if begin else ''}{words_shown}{' …' if stop < len(text) else ''}"


def _richest(found: list[tuple[int, int, int]]) -> tuple[int, int]:
    best, most, first = (0, 0), 0, 0
    inside: Counter[int] = Counter()
    for last, (_, end, which) in enumerate(found):
        inside[which] += 1
        while first < last and (end - found[first][0] > SNIPPET_TOKENS or inside[found[first][2]] > 1):
            inside[found[first][2]] -= 1
            first += 1
        if len(+inside) > most:
            best, most = (found[first][0], end), len(+inside)
    return best
