"""What the learned model knows of each pair of pages. Every column is 0 where there is no evidence.

Words are weighted by their rarity on the web, not among the name's pages: what all the pages of a famous
bearer share is the very evidence that they are one person.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linker.namesakes import lexicon
from linker.namesakes.background import Background, Weights
from linker.namesakes.bags import bag_of_tokens, number_runs, tally
from linker.namesakes.facts import compare_facts
from linker.namesakes.features import linked
from linker.namesakes.matrices import Square, cosines, page_counts, products
from linker.namesakes.pages import TITLE, Pages, domain_of
from linker.namesakes.text import Mask, Text
from linker.vectors import weighted, with_values

Columns = Iterator[tuple[str, Square]]

# In tokens.
_ADJACENT, _WIDE, _FADING_REACH, _HEAD = 3, 60, 200, 1500
_RARE_WEIGHT = 4  # words that weigh less add nothing to a count of rare words
_MOST_TOPIC_WEIGHT = 6
_UNSEEN_PAGES = 10  # added to a name's pages, so that few of them say little of what is usual for it


def pair_evidence(pages: Pages, background: Background) -> dict[str, Square]:
    text = pages.text
    weights, distances = background.weights(pages), pages.naming(text).distances
    telling = text.terms.telling[text.tokens]
    vectors = topic_vectors(text, weights)
    wide = (pages.near | (distances <= _WIDE)) & ~pages.in_url
    head = np.arange(len(text)) - text.page_starts[text.pages] < _HEAD
    views = {"near": pages.near | pages.in_url, "wide": wide}
    if pages.has_body.any():
        views["page"] = head | wide | pages.in_url
    columns: dict[str, Square] = {}
    for view, wanted in views.items():
        found = (
            _of_words(text, wanted & telling, weights, vectors),
            _of_phrases(pages, wanted & telling, weights),
        )
        columns |= {f"{view} {name}": square for some in found for name, square in some}
    columns |= _of_places(pages, telling, weights)
    for fact, (agreement, conflict) in compare_facts(text, pages.naming(text)).items():
        columns |= {f"same {fact}": agreement, f"other {fact}": conflict}
    columns |= _of_sites(pages)
    return columns


def topic_vectors(text: Text, weights: Weights) -> NDArray[np.float32]:
    """By term. A page's subject is the sum of those of its distinct words."""
    vectors = lexicon.vectors(text.terms.web_ranks)
    vectors *= np.minimum(weights, _MOST_TOPIC_WEIGHT)[:, None]
    return vectors


def _of_words(text: Text, wanted: Mask, weights: Weights, vectors: NDArray[np.float32]) -> Columns:
    counts = bag_of_tokens(text, wanted).counts
    yield "words", _likeness(counts, weights)
    yield "rare words", _shared_weight(counts, np.maximum(weights - _RARE_WEIGHT, 0))
    yield "capitalised words", _likeness(bag_of_tokens(text, wanted & text.capitals).counts, weights)
    yield "subject", cosines(with_values(counts, 1 + np.log(counts.data)) @ vectors)


def _of_phrases(pages: Pages, wanted: Mask, weights: Weights) -> Columns:
    text = pages.text
    pairs = text.pairs(wanted & ~pages.in_url)
    numbers, firsts = number_runs(text, pairs)
    starts, shape = pairs.starts, (text.size, len(firsts))
    pair_weights = (weights[text.tokens[starts[firsts]]] + weights[text.tokens[starts[firsts] + 1]]) / 2
    counts = tally(text.pages[starts], numbers, shape)
    yield "phrases", _likeness(counts, pair_weights)
    yield "phrases shared", _shared_weight(counts, pair_weights)
    named = text.capitals[starts] & text.capitals[starts + 1]
    yield (
        "names shared",
        _shared_weight(tally(text.pages[starts[named]], numbers[named], shape), pair_weights),
    )


def _of_places(pages: Pages, telling: Mask, weights: Weights) -> Columns:
    text, distances = pages.text, pages.naming(pages.text).distances
    yield "title", _likeness(bag_of_tokens(text, telling & (pages.fields == TITLE)).counts, weights)
    yield "url", _likeness(bag_of_tokens(text, telling & pages.in_url).counts, weights)
    near = np.flatnonzero(telling & ~pages.in_url & (distances < _FADING_REACH))
    adjacent = near[distances[near] <= _ADJACENT]
    yield "adjacent words", _shared_weight(bag_of_tokens(text, adjacent).counts, weights)
    sums = tally(text.pages[near], text.tokens[near], (text.size, len(weights)), 4 / (4 + distances[near]))
    yield "words by nearness", np.sqrt(cosines(with_values(sums, np.sqrt(sums.data) * weights[sums.indices])))


def _of_sites(pages: Pages) -> Columns:
    for name, sites in ("same host", pages.hosts), ("same domain", [*map(domain_of, pages.hosts)]):
        known = np.array(sites)
        yield name, (known == known[:, None]) & (known != "")
    links = linked(pages, True, domain_of).counts
    yield "links", _likeness(links, np.log((len(pages) + _UNSEEN_PAGES) / page_counts(links)))


def _likeness(counts: Any, weights: NDArray[Any]) -> Square:
    """The root of the cosine, since the first word in common says more than the tenth."""
    return np.asarray(np.sqrt(cosines(weighted(counts, weights))))


def _shared_weight(counts: Any, weights: NDArray[Any]) -> Square:
    return np.asarray(np.log1p(products(with_values(counts, np.sqrt(weights)[counts.indices])) / 5))
