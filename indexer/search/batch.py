"""Many `name OPERATOR token` queries at once. Each distinct name and token is resolved once."""

from collections.abc import Iterator, Sequence

import numpy as np

from indexer.analysis import tokens
from indexer.engine import Found, Operator
from indexer.errors import InputError
from indexer.search.kernels import Ints
from indexer.search.matching import Matcher

_PAGES_AT_ONCE = 4_000_000  # 64 MB of matches


def search_pairs(
    matcher: Matcher, texts: Sequence[str], names: Ints, others: Ints, operator: Operator, k: int
) -> Found:
    """Query i joins the phrases `texts[names[i]]` and `texts[others[i]]`."""
    if operator not in ("and", "or", "not"):
        raise InputError(f'the operator must be "and", "or" or "not", not {operator!r}')
    phrases = matcher.phrases([tokens(text) for text in texts])
    counts = np.empty(len(names), np.int64)
    pages, scores = np.empty((len(names), k), np.int32), np.empty((len(names), k))
    order = np.argsort(names, kind="stable")
    sizes = phrases.bounds[names] + (phrases.bounds[others] if operator == "or" else 0)
    for chunk in _chunks(order, sizes[order]):
        distinct, rows = np.unique(names[chunk], return_inverse=True)
        named = matcher.find(phrases, distinct)
        if operator == "or":
            distinct, other_rows = np.unique(others[chunk], return_inverse=True)
            matches = matcher.unite(named, rows, matcher.find(phrases, distinct), other_rows)
        else:
            matches = matcher.narrow(named, rows, phrases, others[chunk], exclude=operator == "not")
        counts[chunk] = matches.counts
        pages[chunk], scores[chunk] = matcher.best(matches, k)
    return Found(counts, pages, scores, np.where(pages >= 0, matcher.store.page_hosts[pages], -1))


def _chunks(queries: Ints, sizes: Ints) -> Iterator[Ints]:
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // _PAGES_AT_ONCE)) + 1
    return (chunk for chunk in np.split(queries, cuts) if len(chunk))
