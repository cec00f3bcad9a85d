"""What two spellings say, as numbers for the model."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Indel

from indexer.workers import Workers
from linker.methods.base import Pairs
from linker.names.align import align
from linker.names.parse import PARTICLES, Name
from linker.names.rarity import either_way_round, parsed, rarity_in
from linker.names.words import Relation, differ_in_gender, is_syllabic

# Each column, and whether it can only raise the odds of one person (1), only lower them (-1), or either.
COLUMNS = {
    "given_relation": 0,  # a `Relation`, between the first words
    "surname_relation": 0,  # between the last words
    "weakest_relation": 0,
    "words_matched": 1,  # not counting initials
    "initials_matched": 0,
    "words_unmatched_both": -1,  # on the side that has fewer
    "words_unmatched": 0,  # on the side that has more
    "extra_first": 0,  # 1 for an unmatched initial in that place, 2 for a word
    "extra_middle": 0,
    "extra_last": 0,
    "extra_hyphenated": 0,  # a given name goes on after a hyphen in one name only
    "words_reordered": 0,
    "reads_both_ways": -1,  # James Dean and Dean James are both likely names
    "words_joined": 0,
    "suffix_differs": -1,
    "letters_alike": 1,
    "edits": -1,  # in words that are not mere respellings
    "gender_differs": -1,
    "edited_length": 1,
    "syllabic": 0,
    "edited_rarity": 1,  # of the rarer spelling: a slip makes a word that nobody bears
    "extra_rarity": 0,
    "given_rarity": 1,
    "surname_rarity": 1,
    "shared_rarity": 1,
    "chance_matches": -1,  # log of how many names in a list this long would share as much by chance
    "list_rarity": -1,  # log of the list's length
}
_PAIRS_A_TASK = 40_000
_NAN = math.nan


def compare_names(pairs: Pairs, workers: Workers) -> dict[str, NDArray[np.float32]]:
    names, rarity = parsed(pairs.profiles), rarity_in(pairs.profiles)

    def task(start: int) -> tuple[object, ...]:
        part = pairs.take(slice(start, start + _PAIRS_A_TASK))
        ones, others = ([names[name] for name in side.tolist()] for side in (part.canonical, part.candidate))
        words = {word for name in {*ones, *others} for word in name.words}
        return ones, others, {word: rarity[word] for word in words}, math.log(max(rarity.names, 1))

    blocks = workers.map(_compare_all, map(task, range(0, len(pairs), _PAIRS_A_TASK)))
    return dict(
        zip(COLUMNS, np.concatenate([np.zeros((0, len(COLUMNS)), np.float32), *blocks]).T, strict=True)
    )


def _compare_all(
    ones: Sequence[Name], others: Sequence[Name], rarity: Mapping[str, float], log_names: float
) -> NDArray[np.float32]:
    rows = [_compare(min(pair), max(pair), rarity, log_names) for pair in zip(ones, others, strict=True)]
    return np.array(rows, np.float32)


def _compare(first: Name, second: Name, rarity: Mapping[str, float], log_names: float) -> tuple[float, ...]:
    if not first.words or not second.words:
        return (_NAN,) * len(COLUMNS)
    one, other, matches, one_left, other_left = align(first, second)
    given = surname = Relation.NONE
    shared = given_rarity = surname_rarity = 0.0
    edits = initials = previous = reordered = gender = 0
    edited_length = edited_rarity = extra_rarity = _NAN
    for here, there, relation in matches:
        word, partner = one[here], other[there]
        commoner = min(rarity[word], rarity[partner])
        shared += commoner
        reordered, previous = reordered or there < previous, there
        if here == there == 0:
            given = relation
        if here == len(one) - 1 and there == len(other) - 1:
            surname = relation
        if here == len(one) - 1 or there == len(other) - 1:
            surname_rarity = max(surname_rarity, commoner)
        else:
            given_rarity += commoner
        if relation == Relation.INITIAL:
            initials += 1
        elif relation < Relation.RESPELLED:
            gender |= differ_in_gender(word, partner)
            edits += OSA.distance(word, partner)
            edited_length, edited_rarity = min(len(word), len(partner)), max(rarity[word], rarity[partner])
    extras, counts, hyphenated = [0, 0, 0], [], False
    for name, words, left in (first, one, one_left), (second, other, other_left):
        left = [place for place in left if words[place] not in PARTICLES or place in (0, len(words) - 1)]
        counts.append(len(left))
        for place in left:
            where = 0 if place == 0 else 2 if place == len(words) - 1 else 1
            extras[where] = max(extras[where], min(len(words[place]), 2))
            hyphenated |= where < 2 and bool(name.hyphens >> place & 3)
            if len(words[place]) > 1 and not rarity[words[place]] <= extra_rarity:
                extra_rarity = rarity[words[place]]
    full = [word for word in one + other if len(word) > 1]
    return (
        given,
        surname,
        min((relation for _, _, relation in matches), default=0),
        len(matches) - initials,
        initials,
        min(counts),
        max(counts),
        *extras,
        hyphenated,
        reordered,
        min(either_way_round(one[0]), either_way_round(one[-1])) if reordered else 0,
        len(one) + len(other) < len(first.words) + len(second.words),
        (first.suffix != second.suffix) * (1 + bool(first.suffix and second.suffix)),
        Indel.normalized_similarity("".join(one), "".join(other)),
        edits,
        gender,
        edited_length,
        sum(map(is_syllabic, full)) / max(len(full), 1),
        edited_rarity,
        extra_rarity,
        given_rarity,
        surname_rarity,
        shared,
        log_names - shared,
        log_names,
    )
