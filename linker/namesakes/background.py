"""How much it says that two pages share a word."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linker.namesakes import lexicon
from linker.namesakes.bags import bag_of_tokens
from linker.namesakes.matrices import page_counts
from linker.namesakes.pages import BODY, Pages
from linker.namesakes.text import Terms

Weights = NDArray[np.float32]  # by term

_MOST_WEIGHT = 9.0
_PLAIN_RARITY = 6.5  # a word that is commoner than 1 in 665 weighs nothing
_DIGIT_WEIGHT, _MOST_DIGITS = 0.8, 5
_SHARE_WEIGHT, _LEAST_CAP = 2.2, 0.3
_FEWEST_NAMES = 3
# So that a handful of other pages settles nothing, the first are added to a crawl and the second ignored.
_UNSEEN_PAGES, _CHANCE_PAGES = 10, 2


@dataclass(frozen=True, eq=False)
class Background:
    """Words that come up whoever is searched for, such as "linkedin" and "obituary"."""

    names: int
    counts: Mapping[str, int]  # how many of the names have the word near them or in a URL

    @staticmethod
    def words_of(pages: Pages) -> set[str]:
        text = pages.text
        terms = pages.once("terms near", lambda: np.unique(text.tokens[pages.near | pages.in_url]).tolist())
        return {text.terms.words[term] for term in terms}

    @classmethod
    def of(cls, names: Iterable[set[str]]) -> "Background":
        names = list(names)
        counts = Counter(word for words in names for word in words)
        return cls(
            len(names), {word: counts[word] for word in sorted(counts) if counts[word] >= _FEWEST_NAMES}
        )

    def without(self, words: set[str]) -> "Background":
        """As it would be without one name, so that training sees that name as it will see new ones."""
        counts = ((word, count - (word in words)) for word, count in self.counts.items())
        return Background(self.names - 1, {word: count for word, count in counts if count >= _FEWEST_NAMES})

    def weights(self, pages: Pages) -> Weights:
        """A word weighs the least that the web, the other names and the rest of the crawl make it."""
        return np.minimum(self._weights_anywhere(pages), _weights_in_crawl(pages))

    def narrowness(self, pages: Pages) -> float:
        """The share of weight that words near the name lose by being usual in the crawl.

        It is about 0 in a crawl of the whole web, and higher in one of the name's own field.
        """
        if pages.web is None:
            return 0
        near = pages.text.tokens[pages.near]
        return float(
            1 - (self.weights(pages)[near].sum() + 1) / (self._weights_anywhere(pages)[near].sum() + 1)
        )

    def _weights_anywhere(self, pages: Pages) -> Weights:
        terms = pages.text.terms
        hashes, counts = self._table
        places = np.searchsorted(hashes[:-1], terms.hashes)
        shares = np.where(hashes[places] == terms.hashes, counts[places], 0) / (self.names + 1)
        caps = np.maximum(-_SHARE_WEIGHT * np.log(shares + 0.01), _LEAST_CAP)
        return np.minimum(web_weights(terms), caps, dtype=np.float32)

    @cached_property
    def _table(self) -> tuple[lexicon.Hashes, NDArray[np.int64]]:
        hashes = np.append(np.uint64(0), lexicon.hashes_of([word.encode() for word in self.counts]))
        order = np.argsort(hashes)
        return hashes[order], np.array([0, *self.counts.values()], np.int64)[order]


def web_weights(terms: Terms) -> Weights:
    """From 0 to 9, by rarity on the web."""
    weights = np.clip(lexicon.rarities(terms.web_ranks) - _PLAIN_RARITY, 0, _MOST_WEIGHT)
    weights[terms.numeric] = _DIGIT_WEIGHT * np.minimum(terms.lengths[terms.numeric], _MOST_DIGITS)
    return np.asarray(weights * terms.telling, np.float32)


def _weights_in_crawl(pages: Pages) -> Weights:
    """By rarity among the pages that are not the name's, on the scale of `web_weights`."""

    def weigh() -> Weights:
        if pages.web is None:
            return np.full(len(pages.text.terms), _MOST_WEIGHT, np.float32)
        own = page_counts(bag_of_tokens(pages.text, pages.fields == BODY).counts)
        elsewhere = pages.web.page_frequencies(pages.text.terms.words) - own - _CHANCE_PAGES
        others = pages.web.page_count - len(pages) + _UNSEEN_PAGES
        return np.asarray(np.maximum(np.log(others / np.maximum(elsewhere, 1e-6)), 0), np.float32)

    return pages.once("weights in the crawl", weigh)
