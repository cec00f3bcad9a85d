"""What records and pages say of a pair, apart from how it is spelled. NaN where there is nothing to go on.

Each column is scaled so that a weighted sum suits it: roots of cosines, logarithms of counts and chances.
"""

import numpy as np
from scipy import sparse

from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.methods.base import Pairs, Scores
from linker.methods.contexts import name_mentions
from linker.methods.graphs.quasi_clique import QuasiClique
from linker.methods.items import grouping, loose_coauthors, without, without_stop_words
from linker.methods.reading import where
from linker.methods.windows import in_one_list, neighbour_cosines, window_cosines
from linker.profiles import AFFILIATIONS, COAUTHORS, MAX_COAUTHORS, Profiles, count_tokens, one_hot
from linker.split.beside_titles import title_evidence
from linker.vectors import Rows, cosines, dots, idf, unit_rows, weighted, with_values

Columns = dict[str, Scores]

_STEM = 5  # letters
_YEARS = 4  # a record makes one this many years away 1/e as likely
_VENUE = "venue"


def combined_evidence(pairs: Pairs, web: SearchEngine | None) -> Columns:
    profiles = pairs.profiles
    names, places = np.unique([pairs.canonical, pairs.candidate], return_inverse=True)
    sides = places.reshape(2, -1)
    step = profiles.once("walk", lambda: _walk(profiles))
    columns = {
        **_coauthor_evidence(pairs),
        **_walk_evidence(step, names, sides),
        **_word_evidence("text", profiles.once("stems", lambda: _stems(profiles)), step, names, sides),
        **_word_evidence("venue", without_stop_words(profiles.tokens(_VENUE)), step, names, sides),
        **_year_evidence(profiles, names, sides),
        "one_record": np.where(in_one_list(pairs, None), 1, np.nan),
    }
    if web is not None:
        columns |= _web_evidence(pairs, web)
    return columns


def prominence(pairs: Pairs, web: SearchEngine | None) -> Columns:
    """A candidate with many coauthors or mentions has something in common with almost anyone."""
    counts = {"candidate_coauthors": np.diff(pairs.profiles.values(COAUTHORS).matrix.indptr)}
    if web is not None:
        counts["candidate_mentions"] = name_mentions(pairs.profiles, web).counts
    return {name: np.log1p(column[pairs.candidate]) for name, column in counts.items()}


def _root_cosines(pairs: Pairs, counts: sparse.csr_array) -> Scores:
    vectors = weighted(counts, idf(counts))
    return np.sqrt(cosines(vectors, pairs.canonical, vectors, pairs.candidate))


def _coauthor_evidence(pairs: Pairs) -> Columns:
    profiles = pairs.profiles
    words = profiles.once(
        "coauthors' words",
        lambda: without(profiles.tokens(COAUTHORS).matrix, count_tokens(profiles.names).matrix.sign()),
    )
    return {
        "coauthors": _root_cosines(pairs, profiles.values(COAUTHORS).matrix),
        "loose_coauthors": _root_cosines(pairs, loose_coauthors(profiles)),
        "coauthor_words": _root_cosines(pairs, words),
        "quasi_clique": np.log1p(QuasiClique().score(pairs, None)),
    }


def _walk(profiles: Profiles) -> sparse.csr_array:
    """(names, names): each coauthor's chance, if one of a name's records is drawn and then one name on it."""
    sizes, on = np.diff(profiles.authorship_starts), profiles.on_records
    on = where(on, ((sizes > 1) & (sizes <= MAX_COAUTHORS))[on.indices])
    shares = with_values(on, on.data / (sizes[on.indices] - 1)) @ on.T
    shares = (shares - sparse.diags_array(shares.diagonal())).tocsr()
    return with_values(shares, shares.data / np.repeat(shares.sum(axis=1), np.diff(shares.indptr)))


def _walk_evidence(step: sparse.csr_array, names: Rows, sides: Rows) -> Columns:
    """How likely walks from the two names are to meet, where a meeting at a hub counts for little."""
    ours, theirs = sides
    one = step[names]
    two = one @ step
    reach = np.maximum(np.diff(step.indptr), 1)
    near = with_values(one, one.data / reach[one.indices])
    both = np.where((np.diff(one.indptr)[sides] > 0).all(axis=0), 0, np.nan)
    return {
        "two_steps": np.log1p(1e4 * dots(near, ours, one, theirs)) + both,
        "three_steps": np.log1p(1e6 * (dots(near, ours, two, theirs) + dots(near, theirs, two, ours))) + both,
    }


def _stems(profiles: Profiles) -> sparse.csr_array:
    """By name, the beginnings of the words of its affiliations and of every field but the venue."""
    fields = [field for field in [*profiles.fields, AFFILIATIONS] if field != _VENUE]
    stems = grouping(label[:_STEM] for field in fields for label in profiles.tokens(field).labels)
    return (
        sparse.hstack([without_stop_words(profiles.tokens(field)) for field in fields], format="csr") @ stems
    )


def _word_evidence(
    label: str, counts: sparse.csr_array, step: sparse.csr_array, names: Rows, sides: Rows
) -> Columns:
    """The names' own words; and those with their coauthors', which tell more of a name with one record."""
    vectors = unit_rows(weighted(counts, idf(counts)))
    own, wider = vectors[names], vectors[names] + step[names] @ vectors
    return {
        label: np.sqrt(cosines(own, sides[0], own, sides[1])),
        f"{label}_with_coauthors": np.sqrt(cosines(wider, sides[0], wider, sides[1])),
    }


def _year_evidence(profiles: Profiles, names: Rows, sides: Rows) -> Columns:
    """How much nearer in time the two names' records are than two records drawn at random."""
    years, places = np.unique(profiles.years, return_inverse=True)
    by_year = (profiles.on_records @ one_hot(places, len(years)))[:, np.flatnonzero(~np.isnan(years))]
    years, totals = years[~np.isnan(years)], by_year.sum(axis=1)
    shares = with_values(by_year, by_year.data / np.repeat(totals, np.diff(by_year.indptr)))
    nearness = np.exp(-abs(years[:, None] - years) / _YEARS)
    usual = shares.sum(axis=0) @ nearness / max(np.count_nonzero(totals), 1)
    own, both = shares[names], np.where((totals[names][sides] > 0).all(axis=0), 0, np.nan)
    spread = sparse.csr_array(own @ (nearness / np.maximum(usual, 1e-9)))
    return {
        "years_near": np.log(dots(spread, sides[0], own, sides[1]) + 0.02) + both,
        "years_shared": np.sqrt(cosines(own, sides[0], own, sides[1])),
    }


def _web_evidence(pairs: Pairs, web: SearchEngine) -> Columns:
    columns: Columns = {}
    for label, (both, *one) in (
        ("windows", window_cosines(pairs, web)),
        ("neighbours", neighbour_cosines(pairs, web)),
    ):
        columns |= {label: both, f"{label}_records": np.fmax(*one)}
    in_place = title_evidence(pairs, web, Workers(1)).get("titles_in_place", np.zeros(len(pairs))) > 0
    return columns | {
        "in_its_place": np.where(in_place, 1, np.nan),
        "one_list": np.where(in_one_list(pairs, web), 1, np.nan),
    }
