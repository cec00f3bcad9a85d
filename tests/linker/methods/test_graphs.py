import random
from fractions import Fraction
from itertools import combinations
from math import nan

import numpy as np
import pytest
from pytest import approx

from linker.methods.base import Pairs
from linker.methods.graphs.rerank import DistQC
from linker.methods.graphs.search import MAX_NODES, largest_quasi_clique
from linker.profiles import Profiles

CENTRE = "centre"


def brute_force(nodes, edges, gamma):
    """The definition: every subset, with or without the centre, that is connected and dense enough."""
    edges = {frozenset(edge) for edge in edges} | {frozenset([CENTRE, node]) for node in nodes}
    for size in range(len(nodes) + 1, 0, -1):
        for subset in combinations([CENTRE, *nodes], size):
            joined = {one: {other for other in subset if {one, other} in edges} for one in subset}
            reached = {subset[0]}
            for _ in subset:
                reached = reached.union(*(joined[one] for one in reached))
            if len(reached) == size and min(map(len, joined.values())) >= Fraction(str(gamma)) * (size - 1):
                return size


def as_bits(size, edges):
    neighbours = np.zeros(size, np.int64)
    for one, other in edges:
        neighbours[[one, other]] |= [1 << other, 1 << one]
    return neighbours


@pytest.mark.parametrize("gamma", [0.1, 0.3, 0.5, 0.6, 0.7, 0.9, 1.0])
def test_the_search_finds_what_brute_force_finds(gamma):
    draw = random.Random(gamma)
    for _ in range(60):
        size, density = draw.randint(0, 9), draw.random()
        edges = [pair for pair in combinations(range(size), 2) if draw.random() < density]
        assert largest_quasi_clique(as_bits(size, edges), gamma, 1000) == brute_force(
            range(size), edges, gamma
        )


def test_the_search_goes_past_the_greedy_answer_and_stops_at_its_budget():
    clique, bipartite = combinations(range(4), 2), [(a, b) for a in range(4, 9) for b in range(9, 14)]
    neighbours = as_bits(14, [*clique, *bipartite])
    assert [largest_quasi_clique(neighbours, 1.0, steps) for steps in (0, 1000)] == [3, 5]


@pytest.mark.parametrize("superimpose", [True, False])
@pytest.mark.parametrize("field", ["coauthors", "title", "venue"])
def test_context_graphs_give_what_the_definition_gives(profiles_of, scores, field, superimpose):
    draw = random.Random(3)
    names, words = [f"N{n}" for n in range(10)], [f"w{n}" for n in range(12)]
    rows = [
        (draw.sample(names, draw.randint(2, 3)), draw.sample(words, 2), f"v{draw.randrange(8)}")
        for _ in range(16)
    ]

    def held(row):
        return {"coauthors": row[0], "title": row[1], "venue": [row[2]]}[field]

    def context(name):
        return {node for row in rows if name in row[0] for node in held(row)} - {name}

    def edges(groups):
        return {frozenset(pair) for group in groups for pair in combinations(group, 2)}

    base = edges(map(context, names) if field == "venue" else map(held, rows))
    own = {name: edges(held(row) for row in rows if name in row[0]) for name in names}
    profiles = profiles_of([("; ".join(authors), " ".join(title), venue) for authors, title, venue in rows])
    first, *others = profiles.names
    for gamma in 0.6, 1:
        sizes = [
            brute_force(
                context(first) & context(other), base if superimpose else own[first] & own[other], gamma
            )
            for other in others
        ]
        spec = f"quasi_clique(field={field}, gamma={gamma}, superimpose={superimpose})"
        assert scores(spec, profiles, None, first, *others) == [size * (size >= 2) for size in sizes]


TEAM = ["Ann; P", "Ann; Q", "Ann; R", "A.; P", "A.; Q", "A.; R", "P; Q; R"]
STRANGERS = [f"{name}; S{n}" for name in ("Ann", "Bo") for n in range(4)]


def test_a_knit_group_beats_more_coauthors_who_are_strangers(profiles_of, scores):
    profiles = profiles_of([(names,) for names in [*TEAM, *STRANGERS, "Solo"]])

    def by(spec):
        return approx(scores(spec, profiles, None, "Ann", "A.", "Bo", "Solo"), nan_ok=True, abs=1e-6)

    assert by("jaccard") == [3 / 7, 4 / 7, nan]
    assert by("quasi_clique(gamma=1)") == [4, 2, nan]
    assert by("quasi_clique(gamma=1, size=3)") == [4, 0, nan]
    assert by("quasi_clique(gamma=1, superimpose=false)") == [2, 2, nan]
    assert by("quasi_clique(gamma=1, strength=0.34)") == [2, 2, nan]  # together in one record of three
    assert by("distqc(graph=quasi_clique(gamma=1))") == [1, 1 / 2, nan]
    assert by("distqc(graph=quasi_clique(gamma=1), alpha=1, k=1)") == [1 / 2, 1, nan]


def test_apart_puts_a_coauthor_behind(profiles_of, scores):
    profiles = profiles_of([("Ann; Bo; P; Q; R",), ("A.; P",)])
    assert scores("distqc", profiles, None, "Ann", "A.", "Bo") == [1 / 2, 1]
    assert scores("distqc(apart=true)", profiles, None, "Ann", "A.", "Bo") == [1, 1 / 2]


class Fixed:
    needs_web = False

    def __init__(self, scores):
        self.scores = np.array(scores, float)

    def score(self, pairs, web):
        return self.scores[pairs.candidate]


def test_only_the_top_is_reranked_and_ties_stay_ties():
    first, graph = [9, 8, 7, 7, 3, 3, nan], [1, 5, 1, 1, 9, 0, 9]
    pairs = Pairs(Profiles([], "abcdefg"), np.repeat([0, 1], 7), np.tile(np.arange(7), 2))
    ranks = 1 / DistQC(Fixed(first), Fixed(graph), alpha=1.5, k=2).score(pairs, None)
    assert ranks == approx([2, 1, 3, 3, 5, 5, nan] * 2, nan_ok=True)


def test_a_hub_and_a_paper_of_3000_authors_are_bounded(profiles_of, scores):
    draw, crowd = random.Random(0), [f"N{n}" for n in range(3000)]
    rows = ["; ".join(["Ann", "A.", *crowd])] + [f"{hub}; {name}" for hub in ("Ann", "A.") for name in crowd]
    rows += ["; ".join(draw.sample(crowd, 90)) for _ in range(400)]
    profiles = profiles_of([(names,) for names in rows])
    for gamma in 0.1, 0.5, 0.9:
        assert 3 <= scores(f"quasi_clique(gamma={gamma})", profiles, None, "Ann", "A.")[0] <= MAX_NODES + 1
