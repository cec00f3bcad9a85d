"""What author ids and affiliations say of pairs of names."""

from collections import defaultdict

import numpy as np
from scipy import sparse

from corpora.records import ORCID
from linker.blocking import Ints, incidence, sharing_a_key
from linker.methods.base import Pairs
from linker.profiles import AFFILIATIONS, Profiles
from linker.split.record_evidence import Columns, fewer_and_more, shared, tfidf_cosines

_NAMES_TO_AN_ID = 30  # an id on more names than this is a placeholder


def identifiers_of(profiles: Profiles) -> dict[str, sparse.csr_array]:
    """By scheme: (names, ids)."""

    def collect() -> dict[str, sparse.csr_array]:
        given = [one.identifiers for record in profiles.records for one in record.authorships]
        held = defaultdict(list)
        for name, identifiers in (
            zip(profiles.authorship_names.tolist(), given, strict=True) if any(given) else ()
        ):
            for scheme, value in identifiers:
                held[scheme].append((name, value))
        matrices = {}
        for scheme, entries in held.items():
            names, values = zip(*entries, strict=True)
            ids, columns = np.unique(values, return_inverse=True)
            matrix = incidence(np.array(names), columns, (len(profiles), len(ids)))
            matrices[scheme] = matrix[:, np.bincount(matrix.indices) <= _NAMES_TO_AN_ID]
        return matrices

    return profiles.once("identifiers", collect)


def sharing_an_identifier(profiles: Profiles) -> list[Ints]:
    entries = (matrix.nonzero() for matrix in identifiers_of(profiles).values())
    return [sharing_a_key(ids, names, _NAMES_TO_AN_ID) for names, ids in entries]


def identifier_evidence(pairs: Pairs) -> Columns:
    """1 where the names share an id, and 0 where they have different ids of one scheme."""
    columns: Columns = {}
    for scheme, matrix in identifiers_of(pairs.profiles).items():
        both = fewer_and_more(pairs, np.diff(matrix.indptr))[0] > 0
        name = "same_orcid" if scheme == ORCID else "same_author_id"
        columns[name] = np.fmax(columns.get(name, np.nan), np.where(both, shared(pairs, matrix) > 0, np.nan))
    if (affiliations := pairs.profiles.tokens(AFFILIATIONS).matrix).nnz:
        columns["affiliation_cosine"] = tfidf_cosines(pairs, affiliations)
    return columns
