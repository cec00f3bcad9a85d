"""What the crawl says of each pair of names. A column is NaN where the crawl lacks a name that it needs."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from indexer.scanner import scan
from indexer.workers import Workers
from linker.blocking import Ints, distinct, incidence
from linker.methods.base import Pairs
from linker.methods.contexts import NameMentions, name_mentions
from linker.methods.windows import window_cosines
from linker.split.beside_titles import title_evidence
from linker.split.own_pages import own_pages
from linker.split.record_evidence import Columns, either_way, fewer_and_more, shared, tfidf_cosines

_PASSAGE = 5  # words in a row
_PASSAGE_WIDTH = 200
_PASSAGE_NAMES = 12  # a passage that stands beside more names than this is a site's boilerplate
_WINDOWS_AT_ONCE = 50_000
_SAME_LIST = 45  # characters
_MIX = np.uint64(0x9E3779B97F4A7C15)


def web_evidence(pairs: Pairs, web: SearchEngine, workers: Workers) -> Columns:
    size, mentions = len(pairs.profiles), name_mentions(pairs.profiles, web, workers)
    found = mentions.all
    pages = incidence(found.names, found.pages, (size, web.page_count))
    hosts = web.page_hosts[found.pages]
    fewer, more = fewer_and_more(pairs, np.diff(pages.indptr).astype(np.float64))
    either = np.where((more > 0) & ~mentions.shared(pairs.canonical, pairs.candidate), 0, np.nan)
    both = np.where(fewer > 0, either, np.nan)
    windows, *with_records = window_cosines(pairs, web)
    together = shared(pairs, pages) + both
    return {
        "pages_fewer": fewer + either,
        "pages_more": more + either,
        "pages_shared": together,
        "pages_share": together / fewer,
        "hosts_cosine": tfidf_cosines(pairs, incidence(found.names, hosts, (size, hosts.max(initial=0) + 1)))
        + both,
        "own_pages": either_way(pairs, own_pages(pairs.profiles, web), pages) + both,
        "side_by_side": _side_by_side(pairs, mentions, together > 0) + both,
        "windows_cosine": windows,
        "windows_records_cosine": np.fmax(*with_records),
        "passages_shared": shared(pairs, _passages(pairs.take(both == 0), mentions, web)) + both,
        **{name: column + either for name, column in title_evidence(pairs, web, workers).items()},
    }


def _side_by_side(pairs: Pairs, mentions: NameMentions, asked: NDArray[np.bool_]) -> NDArray[np.float64]:
    """How often the two stand a few words apart, as coauthors do."""
    places, counts = mentions.all.pages << 32 | mentions.all.starts, np.zeros(len(pairs))
    for pair in np.flatnonzero(asked):
        sides = (
            places[slice(*mentions.starts[name : name + 2])]
            for name in (pairs.canonical[pair], pairs.candidate[pair])
        )
        fewer, more = sorted(sides, key=len)
        counts[pair] = np.count_nonzero(
            np.searchsorted(more, fewer + _SAME_LIST) - np.searchsorted(more, fewer - _SAME_LIST)
        )
    return counts


def _passages(pairs: Pairs, mentions: NameMentions, web: SearchEngine) -> sparse.csr_array:
    """(names, passages): the runs of words near each name, such as a paper's title. Needs no records."""
    names = distinct(np.concatenate([pairs.canonical, pairs.candidate]))
    chosen = mentions.sample(names)
    hashes, owners = [np.zeros(0, np.uint64)], [np.zeros(0, np.int64)]
    for batch in np.array_split(np.argsort(chosen.pages), 1 + len(chosen.pages) // _WINDOWS_AT_ONCE):
        windows = web.windows(chosen.take(batch), _PASSAGE_WIDTH)
        runs, texts = _runs_of_words([side for before, _, after in windows for side in (before, after)])
        hashes.append(runs)
        owners.append(chosen.names[batch][texts // 2])
    passages, columns = np.unique(np.concatenate(hashes), return_inverse=True)
    matrix = incidence(np.concatenate(owners), columns, (len(pairs.profiles), len(passages) + 1))
    matrix.data[np.bincount(matrix.indices)[matrix.indices] > _PASSAGE_NAMES] = 0
    return matrix


def _runs_of_words(texts: list[str]) -> tuple[NDArray[np.uint64], Ints]:
    """The hash of every other passage, chosen by its hash so that all texts choose alike, and its text."""
    scanned = scan([text.encode(errors="replace") for text in texts])
    words = scanned.term_hashes[scanned.tokens]
    owners = np.repeat(np.arange(len(texts)), np.diff(scanned.token_starts))
    starts = np.flatnonzero(owners[: 1 - _PASSAGE] == owners[_PASSAGE - 1 :])
    hashes = np.zeros(len(starts), np.uint64)
    for step in range(_PASSAGE):
        hashes = (hashes + words[starts + step]) * _MIX
    kept = hashes >> np.uint64(63) == 0
    return hashes[kept], owners[starts[kept]]
