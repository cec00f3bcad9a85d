"""Evidence that the labelled data has too little of to learn from. These weights are set by judgement."""

import numpy as np
from numpy.typing import NDArray

from linker.split.evidence import AFFILIATIONS, CRAWL, IDENTIFIERS
from linker.split.record_evidence import Columns

COLUMNS = ("affiliation_cosine", "own_pages", "declared", "same_author_id", "same_orcid")

_CERTAIN = 7.0  # log-odds: .999
_LIKELY = 2.5  # .92
_OWN_PAGE = 2.5
_OTHER_AUTHOR_ID = -1.0  # slight, since databases often give one author a new id for a new spelling
_AFFILIATION = (0.0, 0.3, 1.0), (-0.7, 0.0, 1.5)  # cosines, and their weights


def set_weights(evidence: Columns, learned: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    """By part, what to add to the learned log-odds. A fact such as an equal ORCID lifts them to a floor."""
    cosine, own_pages, declared, author_id, orcid = (evidence.get(name, learned * np.nan) for name in COLUMNS)
    affiliations = np.nan_to_num(np.interp(cosine, *_AFFILIATION))
    total = learned + affiliations
    crawl = _OWN_PAGE * ((own_pages > 0) & ~(evidence.get("side_by_side", own_pages * 0) > 0))
    crawl = np.fmax(crawl, np.minimum(declared, np.maximum(_LIKELY - total, _LIKELY)))
    total = total + crawl
    ids = np.where(author_id == 1, np.maximum(_LIKELY, _LIKELY - total), _OTHER_AUTHOR_ID * (author_id == 0))
    ids = np.where(orcid == 1, np.maximum(ids, _CERTAIN - total), ids)
    return {AFFILIATIONS: affiliations, CRAWL: crawl, IDENTIFIERS: ids}
