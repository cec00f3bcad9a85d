"""What a field of a name's records is made of, when it is compared as a set: whole values, or tokens."""

from typing import Literal

import numpy as np
from scipy import sparse

from linker.methods.reading import where
from linker.methods.stop_words import STOP_WORDS
from linker.profiles import AFFILIATIONS, COAUTHORS, Counts, Profiles

Unit = Literal["auto", "values", "tokens"]  # auto: coauthors and venues are whole, other fields are tokens


def by_value(field: str, unit: Unit) -> bool:
    return unit == "values" or (unit == "auto" and field in (COAUTHORS, "venue"))


def items(profiles: Profiles, field: str, unit: Unit = "auto") -> sparse.csr_array:
    """(names, items): how often each name has each value, or each token that is no stop word."""
    profiles.check_field(field)
    if by_value(field, unit):
        return profiles.values(field).matrix
    return profiles.once(("items", field), lambda: without_stop_words(profiles.tokens(field)))


def all_fields(profiles: Profiles) -> list[str]:
    return [*profiles.fields, COAUTHORS, AFFILIATIONS]


def without_stop_words(counts: Counts) -> sparse.csr_array:
    telling = np.array([label not in STOP_WORDS for label in counts.labels], np.bool_)
    return where(counts.matrix, telling[counts.matrix.indices])
