"""Evidence that the labelled data has too little of to learn from. These weights are set by judgement."""

import numpy as np
from numpy.typing import NDArray

from linker.split.evidence import AFFILIATIONS, CRAWL, IDENTIFIERS
from linker.split.record_evidence import Columns

COLUMNS = ("affiliation_cosine", "own_pages", "own_citations", "declared", "same_author_id", "same_orcid")

_CERTAIN = 7.0  # log-odds: .999
_LIKELY = 2.5  # .92
_FAIRLY_LIKELY = 0.8  # .69
_OTHER_AUTHOR_ID = -1.0  # slight, since databases often give one author a new id for a new spelling
_AFFILIATION = (0.0, 0.3, 1.0), (-0.7, 0.0, 1.5)  # cosines, and their weights
_PAGE_FACTS = {"own_pages": 2.5, "own_citations": 2.5, "titles_in_place": 2.0}
_SAME_WORDS = 1.5


def set_weights(evidence: Columns, learned: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    """By part, what to add to the learned log-odds. A fact such as an equal ORCID lifts them to a floor."""
    names = "affiliation_cosine", "declared", "same_author_id", "same_orcid"
    cosine, declared, author_id, orcid = (evidence.get(name, learned * np.nan) for name in names)
    affiliations = np.nan_to_num(np.interp(cosine, *_AFFILIATION))
    total = learned + affiliations
    facts = page_facts(evidence, len(learned))
    # The trees have seen part of these facts, so they only carry a doubtful pair up to a ceiling.
    crawl = np.clip(np.where(facts > _SAME_WORDS, _LIKELY, _FAIRLY_LIKELY) - total, 0, facts)
    crawl = np.fmax(crawl, np.minimum(declared, np.maximum(_LIKELY - total, _LIKELY)))
    total = total + crawl
    ids = np.where(author_id == 1, np.maximum(_LIKELY, _LIKELY - total), _OTHER_AUTHOR_ID * (author_id == 0))
    ids = np.where(orcid == 1, np.maximum(ids, _CERTAIN - total), ids)
    return {AFFILIATIONS: affiliations, CRAWL: crawl, IDENTIFIERS: ids}


def page_facts(evidence: Columns, size: int) -> NDArray[np.float64]:
    """The log-odds of what particular pages show. Names that stand side by side are two people, and get none."""

    def column(name: str) -> NDArray[np.float64]:
        return np.nan_to_num(evidence.get(name, np.zeros(size)))

    weights = _SAME_WORDS * ((column("passages_shared") > 1) & (column("pages_shared") == 0))
    for name, weight in _PAGE_FACTS.items():
        weights += weight * (column(name) > 0)
    return weights * (column("side_by_side") == 0)
