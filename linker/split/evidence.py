"""The pairs that are worth scoring, and everything that is known of them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints, as_pairs, looked_up, pack
from linker.kinds import Kind
from linker.methods.base import Pairs
from linker.methods.contexts import name_mentions
from linker.profiles import Profiles
from linker.split.beside_titles import standing_in
from linker.split.identifiers import identifier_evidence, sharing_an_identifier
from linker.split.own_pages import on_an_own_page
from linker.split.record_evidence import Columns, record_evidence
from linker.split.web_evidence import web_evidence

SPELLING, RARITY, COAUTHORS, TOPICS, ACTIVITY = (
    "Spelling",
    "Rarity",
    "Coauthors",
    "Titles and venues",
    "Activity",
)
OTHER_NAMES, AFFILIATIONS, IDENTIFIERS, CRAWL = "Other names", "Affiliations", "Identifiers", "Crawl"

# Each part's columns, and whether a column can only raise the odds (1), only lower them (-1), or either.
# The columns of `Kind.compare` make up the spelling and the rarity.
_PARTS: Mapping[str, Mapping[str, int]] = {
    COAUTHORS: {
        "coauthors_shared": 1,
        "coauthors_share": 1,
        "coauthors_weight": 1,
        "coauthors_fewer": 0,
        "coauthors_more": 0,
        "merged_coauthors_share": 1,
        "merged_coauthors_weight": 1,
        "circles_cosine": 1,
        "distqc": 1,
    },
    TOPICS: {"text_cosine": 1, "venue_cosine": 1},
    ACTIVITY: {
        "records_fewer": 0,
        "records_more": 0,
        "records_shared": -1,
        "years_apart": 0,
        "years_spanned": 0,
    },
    OTHER_NAMES: {"rival": -1, "support": 1, "unshared_partner": 0, "other_partners": 0},
    AFFILIATIONS: {"affiliation_cosine": 1},
    IDENTIFIERS: {"same_orcid": 1, "same_author_id": 1},
    CRAWL: {
        "pages_fewer": 0,
        "pages_more": 0,
        "pages_shared": 0,
        "pages_share": 0,
        "hosts_cosine": 1,
        "own_pages": 1,
        "own_citations": 1,
        "declared": 1,
        "side_by_side": -1,
        "windows_cosine": 1,
        "windows_records_cosine": 1,
        "passages_shared": 1,
        "titles_shared": 0,
        "titles_in_place": 1,
    },
}
PARTS = (SPELLING, RARITY, *_PARTS)
DIRECTIONS = {column: direction for columns in _PARTS.values() for column, direction in columns.items()}


def part_of(column: str) -> str:
    of_name = RARITY if "rarity" in column or "chance" in column else SPELLING
    return next((part for part, columns in _PARTS.items() if column in columns), of_name)


def candidate_pairs(
    profiles: Profiles, kind: Kind, web: SearchEngine | None, workers: Workers, *also: Ints
) -> Pairs:
    """The pairs that the spellings, the identifiers or the crawl bring together."""
    alike = kind.block(profiles)
    proposals = [pack(alike.canonical, alike.candidate), *sharing_an_identifier(profiles), *also]
    if web is not None:
        name_mentions(profiles, web, workers)
        proposals += [
            *standing_in(profiles, web, workers),
            on_an_own_page(profiles, web),
            kind.witness(profiles, web, workers)[0],
        ]
    return as_pairs(profiles, *proposals)


def gather(
    pairs: Pairs, kind: Kind, web: SearchEngine | None, workers: Workers, read_pages: bool = True
) -> Columns:
    """The first pass's columns. Those that the input cannot fill are left out.

    Without `read_pages`, the crawl is asked only for what it declares outright.
    """
    columns = {**kind.compare(pairs, workers), **record_evidence(pairs), **identifier_evidence(pairs)}
    if web is not None:
        declared, weights = kind.witness(pairs.profiles, web, workers)
        columns |= web_evidence(pairs, web, workers) if read_pages else {}
        columns["declared"] = looked_up(pack(pairs.canonical, pairs.candidate), declared, weights)
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def rows_of(columns: Columns, which: NDArray[np.integer] | NDArray[np.bool_]) -> Columns:
    return {name: column[which] for name, column in columns.items()}
