"""An alignment summed up as numbers: what each name has that the other has too, and what it lacks."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from linker.organisations.alignment import (
    ASIDE,
    FOUND,
    INITIALS,
    MAIN,
    SAME,
    SHORTENED,
    TRANSLATED,
    align,
    scratch,
)
from linker.organisations.names import BODY, EVENT, NUMBER, PART, PLACE, UNIT, Arrays

# What is summed over one name's words, and whether that can only raise the odds (1) or lower them (-1).
BY_SIDE = {
    **dict.fromkeys(["weight", "words", "foreign", "same", "translated", "shortened", "initials"], 0),
    **dict.fromkeys(["rarest_found", "weakest", "aside_found"], 1),
    **dict.fromkeys(["found_bodies", "found_units", "found_parts", "turns", "aside_missing"], 0),
    **dict.fromkeys(["missing_words", "missing_weight", "rarest_missing", "missing_known"], 0),
    **dict.fromkeys(["missing_first", "missing_last", "missing_inside", "missing_acronyms"], 0),
    **dict.fromkeys(["missing_bodies", "missing_venues", "missing_numbers", "missing_places"], 0),
    **dict.fromkeys(["firmness", "firmest", "missing_units", "missing_parts"], -1),
}
TALLY = np.dtype([(name, "f4") for name in ["found", *BY_SIDE]])
Array = NDArray[Any]


def tally(arrays: Arrays, ones: Array, others: Array) -> Array:
    """TALLY by pair, then by side."""
    tallies = np.zeros((len(ones), 2), TALLY)
    _tally_pairs(*arrays, ones.astype(np.int64), others.astype(np.int64), *scratch(), tallies)
    return tallies


@njit(cache=True, nogil=True)
def _tally_pairs(
    starts: Array,
    uses: Array,
    words: Array,
    letters: Array,
    ones: Array,
    others: Array,
    matches: Array,
    masks: Array,
    tallies: Array,
) -> None:
    for pair in range(len(ones)):
        ours = uses[starts[ones[pair]] : starts[ones[pair] + 1]]
        theirs = uses[starts[others[pair]] : starts[others[pair] + 1]]
        align(ours, theirs, words, letters, matches, masks)
        _tally_name(ours, words, matches[0], tallies[pair, 0])
        _tally_name(theirs, words, matches[1], tallies[pair, 1])


@njit(cache=True, inline="always")
def _tally_name(uses: Array, words: Array, matches: Array, sums: Any) -> None:
    partner, waiting = -1, 0
    for place in range(len(uses)):
        use, match = uses[place], matches[place]
        word = words[use.word]
        if use.role == ASIDE:
            sums.aside_found += match.score * word.weight
            sums.aside_missing += (1 - match.score) * word.weight
        if use.role != MAIN:
            continue
        sums.words += 1
        sums.weight += word.weight
        sums.foreign += use.loose or not word.latin
        sums.found += match.score * word.weight
        sums.same += (match.how == SAME) * word.weight
        sums.translated += (match.how == TRANSLATED) * word.weight
        sums.shortened += (match.how == SHORTENED) * word.weight
        sums.initials += (match.how == INITIALS) * word.weight
        sums.rarest_found = max(sums.rarest_found, match.score * word.weight)
        sums.missing_last = match.score < FOUND
        if match.score >= FOUND:
            sums.weakest = min(sums.weakest, match.score) if partner >= 0 else match.score
            sums.turns += match.partner < partner
            sums.missing_inside += waiting if partner >= 0 else 0
            partner, waiting = match.partner, 0
            sums.found_bodies += word.type == BODY
            sums.found_units += word.type == UNIT
            sums.found_parts += word.type == PART
            continue
        waiting += 1
        sums.missing_first += sums.words == 1
        sums.missing_words += 1
        sums.missing_weight += word.weight
        sums.rarest_missing = max(sums.rarest_missing, word.weight)
        sums.firmness += word.firmness
        sums.firmest = max(sums.firmest, word.firmness)
        sums.missing_bodies += word.type == BODY
        sums.missing_units += word.type == UNIT
        sums.missing_parts += word.type == PART
        sums.missing_venues += EVENT <= word.type < NUMBER
        sums.missing_numbers += word.type == NUMBER
        sums.missing_places += word.type == PLACE
        sums.missing_acronyms += use.capitals
        sums.missing_known += word.weight < 7
