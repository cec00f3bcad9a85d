"""Where a text names the person, also with middle names or as "Surname, Given"."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from indexer.search.name_order import SUFFIXES
from linker.namesakes.text import COMMA, FAR, SPACE, Places, Runs, Text

_MOST_MIDDLE_NAMES = 2


class Naming(NamedTuple):
    mentions: Runs  # with the given name, or its initial
    middles: Places  # the tokens of the mentions that the name asked for does not have
    distances: NDArray[np.int32]  # by token: how many tokens to the nearest mention on its page


def find_naming(text: Text) -> Naming:
    """On a page that never has the whole name, distances are to the surname."""
    terms, words = text.terms, [word for word in text.terms.name if word not in SUFFIXES] or text.terms.name
    surnames = np.flatnonzero(terms.among(words[-1:])[text.tokens])
    given, initial = terms.among(words[:1]), terms.among(word[0] for word in words[:1])
    could_be_middle = ~(terms.numeric | terms.stop) | (~terms.numeric & (terms.lengths == 1))

    def at(offset: int) -> Places:
        return np.clip(surnames + offset, 0, len(text) - 1)

    def joined(offset: int, widest: int = SPACE) -> NDArray[np.bool_]:
        """Whether the token at this offset goes on from the one before it."""
        return np.asarray((text.gaps[at(offset)] <= widest) & (surnames + offset < len(text)))

    def middle(offset: int) -> NDArray[np.bool_]:
        token = text.tokens[at(offset)]
        return np.asarray(terms.in_name[token] | (could_be_middle[token] & text.capitals[at(offset)]))

    starts, ends = surnames.copy(), surnames + 1
    found = np.full(len(surnames), len(words) == 1)
    unbroken = ~found
    for back in range(1, len(words) + _MOST_MIDDLE_NAMES):
        unbroken &= joined(1 - back)
        here = unbroken & given[text.tokens[at(-back)]]
        starts[here], found = surnames[here] - back, found | here
        unbroken &= middle(-back) & ~here
    reverse = ~found & given[text.tokens[at(1)]] & joined(1, COMMA)
    then_initial = (terms.lengths[text.tokens[at(2)]] == 1) & middle(2) & joined(2)
    ends[reverse] += 1 + then_initial[reverse]
    shortened = ~found & ~reverse & initial[text.tokens[at(-1)]] & joined(0)
    starts[shortened] -= 1
    mentions = Runs(starts, ends).take(found | reverse | shortened)
    inside = mentions.places()
    middles = inside[~terms.in_name[text.tokens[inside]] & ~np.isin(inside, starts[shortened])]
    anchors = np.union1d(inside, surnames[~np.isin(text.pages[surnames], text.pages[inside])])
    return Naming(mentions, middles, _distances(anchors, text.pages))


@njit(cache=True, nogil=True)
def _distances(anchors: Places, pages: NDArray[np.int32]) -> NDArray[np.int32]:
    distances = np.full(len(pages), FAR, np.int32)
    distances[anchors] = 0
    for at in range(1, len(pages)):
        if pages[at] == pages[at - 1]:
            distances[at] = min(distances[at], distances[at - 1] + 1)
    for at in range(len(pages) - 2, -1, -1):
        if pages[at] == pages[at + 1]:
            distances[at] = min(distances[at], distances[at + 1] + 1)
    return distances
