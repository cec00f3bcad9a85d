"""What the records say of each pair of names. A column is NaN where either name has nothing to show."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from linker.blocking import numbered
from linker.methods.base import Pairs
from linker.profiles import COAUTHORS, Profiles, count_tokens, one_hot
from linker.vectors import cosines, dots, idf, weighted

Columns = dict[str, NDArray[Any]]

VENUE = "venue"


def record_evidence(pairs: Pairs) -> Columns:
    profiles = pairs.profiles
    if not (telling := _telling_records(profiles)).any():
        return {}
    counts = profiles.on_records @ telling.astype(np.float32)
    fewer, more = fewer_and_more(pairs, np.where(counts > 0, counts, np.nan))
    return {
        "records_fewer": fewer,
        "records_more": more,
        "records_shared": shared(pairs, profiles.on_records) + 0 * fewer,
        **coauthor_evidence(pairs, by_initial_and_surname(profiles), "coauthors"),
        "text_cosine": tfidf_cosines(pairs, record_words(profiles)),
        "venue_cosine": tfidf_cosines(pairs, profiles.values(VENUE).matrix),
        **_year_evidence(pairs),
    }


def fewer_and_more(pairs: Pairs, by_name: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    ours, theirs = by_name[pairs.canonical], by_name[pairs.candidate]
    return np.minimum(ours, theirs), np.maximum(ours, theirs)


def shared(pairs: Pairs, matrix: sparse.csr_array) -> NDArray[np.float64]:
    return dots(matrix, pairs.canonical, matrix, pairs.candidate)


def either_way(pairs: Pairs, left: sparse.csr_array, right: sparse.csr_array) -> NDArray[np.float64]:
    """What one name's row of `left` shares with the other's row of `right`, added over both orders."""
    return dots(left, pairs.canonical, right, pairs.candidate) + dots(
        left, pairs.candidate, right, pairs.canonical
    )


def tfidf_cosines(pairs: Pairs, counts: sparse.csr_array) -> NDArray[np.float64]:
    vectors = weighted(counts, idf(counts))
    return cosines(vectors, pairs.canonical, vectors, pairs.candidate)


def coauthor_evidence(pairs: Pairs, groups: NDArray[Any], label: str) -> Columns:
    """Coauthors in one of `groups` count as one. A coauthor of many people says little (Adamic and Adar)."""
    coauthors = pairs.profiles.values(COAUTHORS).matrix
    circles = (coauthors @ one_hot(groups, len(groups))).sign()
    sizes = np.diff(circles.indptr)
    fewer, more = fewer_and_more(pairs, np.where(sizes > 0, sizes, np.nan))
    common = shared(pairs, circles) + 0 * fewer
    reach = np.bincount(circles.indices, minlength=len(groups))
    rare = weighted(circles, 1 / np.sqrt(np.log1p(np.maximum(reach, 1))))
    return {
        f"{label}_shared": common,
        f"{label}_share": common / fewer,
        f"{label}_weight": shared(pairs, rare) + 0 * fewer,
        f"{label}_fewer": fewer,
        f"{label}_more": more,
    }


def record_words(profiles: Profiles) -> sparse.csr_array:
    """By name, the words of every text field but the venue: titles, abstracts, a film's director."""
    return profiles.once(
        "record words", lambda: profiles.on_records @ count_tokens(record_texts(profiles)).matrix
    )


def record_texts(profiles: Profiles) -> list[str]:
    return [
        "\n".join([text for field, text in record.fields.items() if field != VENUE])
        for record in profiles.records
    ]


def _telling_records(profiles: Profiles) -> NDArray[np.bool_]:
    """A line of a bare list of names is a record too, but is not a sign of anyone's work."""
    has_fields = np.array([bool(record.fields) for record in profiles.records], np.bool_)
    return has_fields | (np.diff(profiles.authorship_starts) > 1) | ~np.isnan(profiles.years)


def by_initial_and_surname(profiles: Profiles) -> NDArray[np.int64]:
    """A source that abbreviates one author abbreviates the others too."""

    keys = ((name[:1] + name.rpartition(" ")[2]).lower() for name in profiles.names)
    return profiles.once("initial and surname", lambda: numbered(keys))


def _year_evidence(pairs: Pairs) -> Columns:
    profiles = pairs.profiles
    owners = profiles.authorship_names
    years = np.repeat(profiles.years, np.diff(profiles.authorship_starts))
    firsts, lasts = np.full((2, len(profiles)), np.nan)
    np.fmin.at(firsts, owners, years)
    np.fmax.at(lasts, owners, years)
    (earliest, later_start), (earlier_end, latest) = (
        fewer_and_more(pairs, firsts),
        fewer_and_more(pairs, lasts),
    )
    return {
        "years_apart": later_start - earlier_end,  # below 0 where they overlap
        "years_spanned": latest - earliest,
    }
