"""What two spellings say, as numbers for the model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from linker.organisations.block import Ints, Vectors
from linker.organisations.parsing import Role
from linker.organisations.tallies import TALLY, tally
from linker.vectors import dots

Columns = dict[str, NDArray[np.float32]]

_BY_SIDE = [name for name in TALLY.names or () if name not in ("missing", "found")]


def compare(vectors: Vectors, ones: Ints, others: Ints) -> Columns:
    names = vectors.names
    sides = tally(names.arrays, ones, others)
    found = sides["found"] / np.maximum(sides["weight"], 1e-6)
    swap = (found[:, 0] < found[:, 1]) | ((found[:, 0] == found[:, 1]) & (sides["weight"][:, 0] > sides["weight"][:, 1]))
    sides[swap] = sides[swap, ::-1]
    inner, outer = sides.T
    compact = np.array(vectors.compact, object)
    columns = {
        "inner_found": found.max(1),
        "outer_found": found.min(1),
        "both_found": sides["found"].sum(1) / np.maximum(sides["weight"].sum(1), 1e-6),
        "shared_rarity": sides["found"].min(1),
        "terms_alike": dots(vectors.terms, ones, vectors.terms, others),
        "grams_alike": dots(vectors.grams, ones, vectors.grams, others),
        "letters_alike": cpdist(compact[ones], compact[others], scorer=Indel.normalized_similarity),
        "initials_alike": np.maximum(dots(vectors.spelled, ones, vectors.initials, others), dots(vectors.spelled, others, vectors.initials, ones)),
    }
    for name in _BY_SIDE:
        columns["inner_" + name], columns["outer_" + name] = inner[name], outer[name]
    legal = np.array(names.joined(names.plain, roles=[Role.LEGAL]), object)
    columns["legal_forms"] = (legal != "")[ones] * 1 + (legal != "")[others]
    return {k: v.astype(np.float32) for k, v in columns.items()}
