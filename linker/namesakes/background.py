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

Weights = NDArray[np.float32]  # by term

MOST_WEIGHT = 9.0
_PLAIN_RARITY = 6.5  # a word that is commoner than 1 in 665 weighs nothing
_DIGIT_WEIGHT, _MOST_DIGITS = 0.8, 5
_SHARE_WEIGHT, _LEAST_CAP = 2.2, 0.3
_FEWEST_NAMES = 3
_UNSEEN_PAGES = 10  # added to a crawl, so that a handful of other pages settles nothing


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

    def shares(self, pages: Pages) -> NDArray[np.float64]:
        """By term: the share of names that have it, or of the crawl's other pages if that is more."""
        terms = pages.text.terms
        hashes, counts = self._table
        places = np.searchsorted(hashes[:-1], terms.hashes)
        shares = np.where(hashes[places] == terms.hashes, counts[places], 0) / (self.names + 1)
        if pages.web is None:
            return shares
        own = page_counts(bag_of_tokens(pages.text, pages.fields == BODY).counts)
        elsewhere = pages.web.page_frequencies(terms.words) - own
        return np.maximum(shares, elsewhere / (pages.web.page_count - len(pages) + _UNSEEN_PAGES))

    @cached_property
    def _table(self) -> tuple[lexicon.Hashes, NDArray[np.int64]]:
        hashes = np.append(np.uint64(0), lexicon.hashes_of([word.encode() for word in self.counts]))
        order = np.argsort(hashes)
        return hashes[order], np.array([0, *self.counts.values()], np.int64)[order]


def word_weights(pages: Pages, shares: NDArray[np.float64]) -> Weights:
    """From 0 to `MOST_WEIGHT`: rarity on the web, capped by rarity in the background."""
    terms = pages.text.terms
    weights = np.clip(lexicon.rarities(terms.web_ranks) - _PLAIN_RARITY, 0, MOST_WEIGHT)
    weights[terms.numeric] = _DIGIT_WEIGHT * np.minimum(terms.lengths[terms.numeric], _MOST_DIGITS)
    caps = np.maximum(-_SHARE_WEIGHT * np.log(shares + 0.01), _LEAST_CAP)
    return np.asarray(np.minimum(weights, caps) * terms.telling, np.float32)
