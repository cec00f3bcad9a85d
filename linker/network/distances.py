"""Distances and centralities in a connected graph: exact when it is small, sampled when it is large."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.errors import InputError
from linker.network.arrays import Floats, Ints
from linker.network.graph import Graph
from linker.network.searches import WIDTH, add_dependencies, search_together

EXACT_FACTOR = 10  # a graph with no more than this many nodes for each sample is searched from all of them
SHORTLIST = 256  # the most central nodes by the sample, whose closeness is then made exact
DIAMETER_PASSES = 32


@dataclass(frozen=True)
class Sampling:
    """How many sources to search from, and the seed that draws them."""

    samples: int = 512
    seed: int = 0

    def __post_init__(self) -> None:
        if self.samples < 16:
            raise InputError(f"samples must be 16 or more, not {self.samples}")
        if self.seed < 0:
            raise InputError(f"the seed must be 0 or more, not {self.seed}")

    def sources(self, nodes: int) -> Ints:
        if nodes <= EXACT_FACTOR * self.samples:
            return np.arange(nodes)
        return np.random.default_rng([self.seed, nodes]).choice(nodes, self.samples, replace=False)


class Search(NamedTuple):
    totals: Ints  # by source: the sum of its distances
    farthest: Ints  # by source: its greatest distance
    sums: Ints  # by node: the sum of its distances from the sources
    squares: Ints  # by node: the sum of their squares


class MeanDistance(NamedTuple):
    mean_distance: float
    mean_distance_error: float  # the standard error; 0 if exact
    distance_sources: int


def search(graph: Graph, sources: Ints) -> Search:
    by_source = np.zeros((len(sources), 2), np.int64)
    by_node = np.zeros((graph.shape[0], 2), np.int64)
    for first in range(0, len(sources), WIDTH):
        batch = slice(first, first + WIDTH)
        search_together(*_arrays(graph), sources[batch].astype(np.int64), by_source[batch], by_node)
    return Search(*by_source.T, *by_node.T)


def mean_distance(graph: Graph, sampling: Sampling) -> MeanDistance:
    """The mean over all pairs of nodes.

    A node's mean distance from a few sources is nearly its mean distance from all. So the first sources
    give a guess for every node, and the rest measure only how far off the guesses are, which varies little.
    """
    nodes = graph.shape[0]
    if nodes < 2:
        return MeanDistance(np.nan, np.nan, 0)
    sources = sampling.sources(nodes)
    if len(sources) == nodes:
        return MeanDistance(search(graph, sources).totals.sum() / (nodes * (nodes - 1)), 0.0, nodes)
    pilots, rest = np.split(sources, [min(WIDTH, len(sources) // 2)])
    guesses = search(graph, pilots).sums / len(pilots)
    misses = search(graph, rest).totals / (nodes - 1) - guesses[rest]
    error = misses.std(ddof=1) / np.sqrt(len(rest))
    return MeanDistance(guesses.mean() + misses.mean(), error, len(sources))


def diameter(graph: Graph) -> tuple[int, int]:
    """The longest distance found, and the longest that there can be. They are equal unless time ran out.

    Two nodes within r steps of a centre are within 2r of each other, so only the outermost nodes need a
    search of their own (the iFUB method). The centre is node 0, which `components` makes the best connected.
    """
    radius = search(graph, np.array([0])).sums
    inward = np.argsort(-radius, kind="stable")
    longest = 0
    for first in range(0, WIDTH * DIAMETER_PASSES, WIDTH):
        longest = max(longest, int(search(graph, inward[first : first + WIDTH]).farthest.max()))
        unsearched = 2 * int(radius[inward[first + WIDTH :]].max(initial=0))
        if unsearched <= longest:
            break
    return longest, max(longest, unsearched)


def closeness(graph: Graph, sampling: Sampling) -> tuple[Floats, Floats]:
    """One over each node's mean distance from the others, and its standard error."""
    nodes = graph.shape[0]
    if nodes < 2:
        return np.zeros(nodes), np.zeros(nodes)
    sources = sampling.sources(nodes)
    found = search(graph, sources)
    far, error = _estimate(found.sums, found.squares, len(sources), nodes)
    if len(sources) < nodes:
        shortlist = np.argsort(far, kind="stable")[:SHORTLIST]
        far[shortlist], error[shortlist] = search(graph, shortlist).totals, 0
    return (nodes - 1) / far, (nodes - 1) * error / far**2


def betweenness(graph: Graph, sampling: Sampling) -> tuple[Floats, Floats]:
    """The share of shortest paths between other nodes that pass through each node, and its standard error."""
    nodes = graph.shape[0]
    sources = sampling.sources(nodes)
    sums, squares = np.zeros(nodes), np.zeros(nodes)
    add_dependencies(*_arrays(graph), sources.astype(np.int64), sums, squares)
    through, error = _estimate(sums, squares, len(sources), nodes)
    pairs = max((nodes - 1) * (nodes - 2), 1)
    return through / pairs, error / pairs


def _estimate(sums: Ints | Floats, squares: Ints | Floats, drawn: int, nodes: int) -> tuple[Floats, Floats]:
    """A total over all nodes and its standard error, from sums over those drawn without replacement."""
    variance = np.maximum(squares - sums * (sums / drawn), 0) / max(drawn - 1, 1)
    return sums * (nodes / drawn), nodes * np.sqrt(variance / drawn * (1 - drawn / nodes))


def _arrays(graph: Graph) -> tuple[Ints, Ints]:
    """Unsigned, so that the compiled searches need not allow for negative indices."""
    starts, neighbours = (array.astype(np.int32, copy=False) for array in (graph.indptr, graph.indices))
    return starts.view(np.uint32), neighbours.view(np.uint32)
