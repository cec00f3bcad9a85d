"""What two spellings say, as numbers for the model.

The inner name of a pair is the one with the larger share of its words in the other, which is the outer one.
"""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from linker.blocking import Ints
from linker.organisations.block import Vectors
from linker.organisations.tallies import BY_SIDE, tally
from linker.short_forms.letters import letter_fits
from linker.vectors import dots

Columns = dict[str, NDArray[np.float32]]

# Each column, and whether it can only raise the odds of a match (1), only lower them (-1), or either.
DIRECTIONS = {
    "inner_found": 1,  # the share of its words' weight that the other name has
    "outer_found": 1,
    "both_found": 1,
    "shared_rarity": 1,
    "terms_alike": 1,
    "grams_alike": 1,
    "letters_alike": 1,
    "initials_alike": 1,
    "acronym_fit": 1,  # log-odds that one name is made of the other's letters
    "acronym_rarity": 1,  # the same, less the log of the number of names that it could have come from
    "legal_forms": 0,  # how many of the two have one
    **{f"{side}_{name}": way for name, way in BY_SIDE.items() for side in ("inner", "outer")},
}
_NO_FIT = -10.0


def compare(vectors: Vectors, ones: Ints, others: Ints) -> Columns:
    ones, others = vectors.in_order(ones, others)
    sides = tally(vectors.names.arrays, ones, others)
    found, weight = sides["found"] / np.maximum(sides["weight"], 1e-6), sides["weight"]
    swap = (found[:, 0] < found[:, 1]) | ((found[:, 0] == found[:, 1]) & (weight[:, 0] > weight[:, 1]))
    sides[swap] = sides[swap, ::-1]
    fits = np.maximum(_acronym_fits(vectors, ones, others), _acronym_fits(vectors, others, ones))
    columns = {
        "inner_found": found.max(1),
        "outer_found": found.min(1),
        "both_found": sides["found"].sum(1) / np.maximum(weight.sum(1), 1e-6),
        "shared_rarity": sides["found"].min(1),
        "terms_alike": dots(vectors.terms, ones, vectors.terms, others),
        "grams_alike": dots(vectors.grams, ones, vectors.grams, others),
        "letters_alike": cpdist(
            vectors.compact[ones], vectors.compact[others], scorer=Indel.normalized_similarity
        ),
        "initials_alike": np.maximum(
            dots(vectors.spelled, ones, vectors.initials, others),
            dots(vectors.spelled, others, vectors.initials, ones),
        ),
        "acronym_fit": fits,
        "acronym_rarity": np.where(fits > _NO_FIT, fits - np.log(len(vectors.compact) + 100), 3 * _NO_FIT),
        "legal_forms": vectors.has_legal_form[ones] * 1 + vectors.has_legal_form[others],
    }
    for name in BY_SIDE:
        columns[f"inner_{name}"], columns[f"outer_{name}"] = sides[name].T
    return {name: column.astype(np.float32) for name, column in columns.items()}


def _acronym_fits(vectors: Vectors, shorts: Ints, longs: Ints) -> NDArray[np.float64]:
    asked = (vectors.acronyms != "")[shorts] & (vectors.word_counts > 1)[longs]
    asked &= vectors.word_counts[shorts] < vectors.word_counts[longs]
    fits = np.full(len(shorts), _NO_FIT)
    if asked.any():
        forms = vectors.without_editions, vectors.names.names
        fits[asked] = np.maximum(letter_fits(*forms, shorts[asked], longs[asked]), _NO_FIT)
    return fits
