"""Clustering any number of pages in bounded memory, with a clusterer that compares every pair.

Pages are cut into batches of like pages, and each batch is clustered. Then typical pages of each cluster go
through the same steps, which joins the clusters of one person from different batches.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from linker.namesakes.background import web_weights
from linker.namesakes.bags import bag_of_tokens
from linker.namesakes.clustering import Labels
from linker.namesakes.evidence import topic_vectors
from linker.namesakes.matrices import unit_rows
from linker.namesakes.pages import Pages
from linker.namesakes.pipeline import Clusterer
from linker.namesakes.text import Places

_ROUNDS = 4
_MOST_DELEGATES = 9


def cluster_pages(pages: Pages, clusterer: Clusterer) -> Labels:
    """People are numbered from 0, largest first. Each unreadable page is a cluster of its own, after them."""
    unreadable = np.array([page.unreadable for page in pages.pages], np.bool_)
    readable = pages.once("readable", lambda: pages.take(np.flatnonzero(~unreadable)))
    found = _by_size(
        _in_rounds(readable, clusterer)
        if len(readable) > clusterer.most_pages
        else _at_once(readable, clusterer)
    )
    labels = np.empty(len(pages), np.int64)
    labels[~unreadable], labels[unreadable] = found, found.max(initial=-1) + 1 + np.arange(unreadable.sum())
    return labels


def members(labels: Labels) -> list[Places]:
    """The places that have each label, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


def _at_once(pages: Pages, clusterer: Clusterer) -> Labels:
    return clusterer.cluster(pages) if len(pages) > 1 else np.zeros(len(pages), np.int64)


def _by_size(labels: Labels) -> Labels:
    _, firsts, numbers, sizes = np.unique(labels, True, True, True)
    return np.asarray(np.argsort(np.lexsort((firsts, -sizes)))[numbers])


def _in_rounds(pages: Pages, clusterer: Clusterer) -> Labels:
    sketches = np.vstack([_sketches(chunk) for _, chunk in pages.chunks()])
    labels = np.arange(len(pages))
    for _ in range(_ROUNDS):
        clusters = members(labels)
        centres = unit_rows(np.array([sketches[cluster].sum(axis=0) for cluster in clusters]))
        delegates = [
            _typical(cluster, sketches[cluster] @ centre)
            for cluster, centre in zip(clusters, centres, strict=True)
        ]
        sizes = np.array([*map(len, delegates)])
        batches = list(_bisect(np.arange(len(clusters)), centres, sizes, clusterer.most_pages))
        for number, batch in enumerate(batches):
            chosen = pages.take(np.concatenate([delegates[one] for one in batch]))
            chosen.picked_as_alike = len(batches) > 1
            found = _by_size(_at_once(chosen, clusterer))
            for one, votes in zip(batch, np.split(found, np.cumsum(sizes[batch])[:-1]), strict=True):
                labels[clusters[one]] = number * len(pages) + np.bincount(votes).argmax()
        if len(batches) == 1 or len(np.unique(labels)) == len(clusters):
            break
    return labels


def _typical(cluster: Places, closeness: NDArray[np.float32]) -> Places:
    return cluster[np.argsort(-closeness, kind="stable")[: min(int(np.sqrt(len(cluster))), _MOST_DELEGATES)]]


def _sketches(pages: Pages) -> NDArray[np.float32]:
    """A short vector for each page: the subject of the words near the name, and the bits of their hashes."""
    text = pages.text
    counts = bag_of_tokens(text, pages.near).counts.sign()
    weights = web_weights(text.terms)
    mixed = text.terms.hashes * np.uint64(0x9E3779B97F4A7C15)
    signs = np.unpackbits(mixed.view(np.uint8).reshape(-1, 8), axis=1) - np.float32(0.5)
    halves = counts @ topic_vectors(text, weights), counts @ (signs * weights[:, None])
    return np.hstack([*map(unit_rows, halves)])


def _bisect(items: Places, vectors: NDArray[np.float32], sizes: Places, most: int) -> Iterator[Places]:
    """Splits along the main axis, where the two sides are tightest, until each part is small enough."""
    if sizes[items].sum() <= most or len(items) == 1:
        yield items
        return
    centred = vectors[items] - vectors[items].mean(axis=0)
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    order, before = np.argsort(along, kind="stable"), np.arange(1, len(items))
    gains = (np.cumsum(centred[order], axis=0)[:-1] ** 2).sum(axis=1) / before / before[::-1]
    margin = len(items) // 5  # so that the depth stays logarithmic
    at = 1 + margin + int(gains[margin : len(gains) - margin].argmax())
    for side in order[:at], order[at:]:
        yield from _bisect(np.sort(items[side]), vectors, sizes, most)
