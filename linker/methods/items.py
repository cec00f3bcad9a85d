"""What a field of a name's records is made of, when it is compared as a set: whole values, or tokens."""

from collections.abc import Hashable, Iterable
from typing import Literal

import numpy as np
from scipy import sparse

from linker.blocking import numbered
from linker.methods.reading import where
from linker.methods.stop_words import STOP_WORDS
from linker.names.parse import parse_name
from linker.profiles import AFFILIATIONS, COAUTHORS, Counts, Profiles, one_hot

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


def grouping(keys: Iterable[Hashable]) -> sparse.csr_array:
    """A matrix that, on the right of another, adds up the columns that have one key."""
    return one_hot(numbered(keys))


def loose_names(profiles: Profiles) -> sparse.csr_array:
    """Names grouped by initial and last word. A source that shortens one name shortens its neighbours."""
    words = (parse_name(name).words or (name,) for name in profiles.names)
    return profiles.once("loose names", lambda: grouping((one[0][:1], one[-1]) for one in words))


def loose_coauthors(profiles: Profiles) -> sparse.csr_array:
    """(names, loose names), without each name's own."""
    loose = loose_names(profiles)
    return profiles.once("loose coauthors", lambda: without(profiles.values(COAUTHORS).matrix @ loose, loose))


def without(counts: sparse.csr_array, mask: sparse.csr_array) -> sparse.csr_array:
    """The entries that are not in `mask`, a matrix of ones."""
    return (counts - counts.multiply(mask)).tocsr()
