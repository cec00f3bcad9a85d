"""Pairs of names that a page declares to be one: "Long Name (SHORT)", "New Name, formerly Old Name"."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints, pack
from linker.methods.contexts import name_mentions
from linker.organisations.parsing import EDITION
from linker.profiles import Profiles
from linker.short_forms.letters import letter_fits

STATED, BRACKETED = 16.0, 6.0  # log-odds. The first outweighs spellings that have nothing in common
_REACH = 40  # characters between the two names
_PAGES_A_PAIR = 20
_SMALL_WORD = 15  # characters in an acronym
_STATED = re.compile(
    r"[ ,(]+(?:(?:formerly|previously|also|now|better)(?: known as| called| named)|formerly|a\.?k\.?a\.?"
    r"|abbreviated(?: as| to)?|trading as|renamed|stands for|(?:is )?short for)(?: the)?[ \"“]+",
    re.IGNORECASE,
)
_BRACKET = re.compile(r"[ '’-]*\( ?(?:the )?| ?[:–—-] (?:the )?", re.IGNORECASE)


def declared_pairs(
    profiles: Profiles, web: SearchEngine, workers: Workers
) -> tuple[Ints, NDArray[np.float64]]:
    """Packed and sorted, and the log-odds that the declaration adds.

    Brackets also hold places and parents, so they count only where one name can be the other's acronym.
    """
    found = name_mentions(profiles, web, workers).all
    found = found.take(np.lexsort((found.starts, found.pages)))
    gaps = found.starts[1:] - found.ends[:-1]
    near = (np.diff(found.pages) == 0) & (np.diff(found.names) != 0) & (gaps > 0) & (gaps <= _REACH)
    places: dict[int, list[int]] = defaultdict(list)
    for pair, place in zip(
        pack(found.names[:-1], found.names[1:])[near].tolist(), np.flatnonzero(near).tolist(), strict=True
    ):
        places[pair].append(place)
    chosen = [(pair, at) for pair, all_ in places.items() for at in all_[:: len(all_) // _PAGES_A_PAIR + 1]]
    firsts = np.array([at for _, at in chosen], np.int64)
    weights: dict[int, float] = {}
    for (pair, at), window in zip(chosen, web.windows(found.take(firsts), 2 * _REACH), strict=True):
        between = window.after[: gaps[at]]
        if _STATED.fullmatch(between):
            weights[pair] = STATED
        elif _BRACKET.fullmatch(EDITION.sub("", between).replace("  ", " ")):
            weights.setdefault(pair, BRACKETED)
    pairs = np.array(sorted(weights), np.int64)
    added = np.array([weights[pair] for pair in pairs.tolist()], np.float64)
    kept = (added == STATED) | _may_be_acronyms(profiles.names, pairs)
    return pairs[kept], added[kept]


def _may_be_acronyms(names: list[str], pairs: Ints) -> NDArray[np.bool_]:
    sizes = np.array([len(name) for name in names], np.int64)
    ones, others = pairs >> 32, pairs & 0xFFFFFFFF
    shorts = np.where(sizes[ones] < sizes[others], ones, others)
    longs = ones + others - shorts
    capitals = np.array([sum(map(str.isupper, names[short])) > 1 for short in shorts], np.bool_)
    fits = letter_fits(names, names, shorts, longs) if len(pairs) else np.zeros(0)
    return (sizes[shorts] <= _SMALL_WORD) & (fits > np.where(capitals, -5, 2))
