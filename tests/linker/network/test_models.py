"""Power laws, attachment and the growth models, against data whose answers are known."""

import networkx as nx
import numpy as np
import pytest
from pytest import approx
from scipy import stats

import linker
from indexer.errors import InputError
from linker.network.attachment import measure_attachment
from linker.network.fitting import fit_models
from linker.network.graph import Growth, clustering, graph_of
from linker.network.models import Model
from linker.network.power_law import fit_power_law
from linker.network.report import verdict

SIZES = np.arange(1, 11) * 1500


def grown(model, seed=0):
    stages = [edges.copy() for edges in model.grow(SIZES, seed)]
    born = np.repeat(np.arange(len(SIZES)), np.diff([0, *map(len, stages)]))
    return Growth(SIZES, stages[-1], born)


def test_the_exponent_is_the_most_likely_one_and_a_true_law_is_not_rejected():
    values = np.random.default_rng(1).zipf(2.3, 5000)
    law = fit_power_law(values, start=1)
    grid = np.arange(2, 2.6, 0.002)
    assert law.exponent == approx(
        grid[np.argmax([stats.zipf.logpmf(values, a).sum() for a in grid])], abs=0.002
    )
    assert abs(law.exponent - 2.3) < 3 * law.exponent_error < 0.1
    every = np.arange(1, values.max() + 1)
    observed = np.cumsum(np.bincount(values)[1:]) / len(values)
    assert law.ks == approx(np.abs(observed - stats.zipf.cdf(every, law.exponent)).max())
    assert law.p_value > 0.1


def test_the_tail_is_found_and_what_is_no_power_law_is_rejected():
    random = np.random.default_rng(0)
    tail = random.zipf(2.5, 200_000)
    law = fit_power_law(np.r_[tail[tail >= 6], random.integers(1, 6, 3000)])
    assert 6 <= law.start <= 9
    assert law.exponent == approx(2.5, abs=0.08)
    assert fit_power_law(random.geometric(0.3, 5000), start=1).p_value == 0
    assert fit_power_law(np.array([1, 2, 3])) is None


@pytest.mark.parametrize("exponent", [0, 0.5, 1])
def test_a_planted_preference_is_measured(exponent):
    random = np.random.default_rng(0)
    old = np.array(nx.barabasi_albert_graph(3000, 1, seed=0).edges)
    weights = np.bincount(old.ravel()) ** float(exponent)
    new = np.column_stack([random.choice(3000, 8000, p=weights / weights.sum()), 3000 + np.arange(8000)])
    growth = Growth(np.array([3000, 11000]), np.r_[old, new], np.repeat([0, 1], [len(old), len(new)]))
    assert measure_attachment(growth, 2)[1] == approx(exponent, abs=0.06)


@pytest.mark.parametrize(
    "model", [Model(2, 0.3), Model(1.5, 0.2, rewiring=0.4), Model(3, 0.2, rise=0.1, locality=1)]
)
def test_a_model_grows_a_simple_graph_of_the_expected_size_and_repeats_with_its_seed(model):
    edges = grown(model).edges
    assert len({frozenset(edge) for edge in edges.tolist() if edge[0] != edge[1]}) == len(edges)
    internal = model.internal_by_period(len(SIZES))
    steps = 1500 * (1 + internal / (1 - internal - model.rewiring)).sum()
    assert len(edges) == approx(model.links * steps, rel=0.03)
    assert np.array_equal(edges, grown(model).edges)
    assert not np.array_equal(edges[:500], grown(model, seed=1).edges[:500])


def test_with_full_locality_a_new_nodes_second_link_closes_a_triangle():
    def closed(locality):
        graph = nx.Graph(grown(Model(2, 0, locality=locality)).edges.tolist())
        first_two = [[other for other in graph[node] if other < node] for node in range(100, SIZES[-1])]
        return np.mean([graph.has_edge(*pair) for pair in first_two])

    assert [closed(0), closed(0.5), closed(1)] == approx([0, 0.5, 1], abs=0.03)


def grow_plainly(nodes, links, locality, chance):
    """The thesis's rule with no shortcut: list everyone two steps away, and draw by degree plus one."""
    graph = nx.empty_graph(1)
    for source in range(1, nodes):
        graph.add_node(source)
        for _ in range(min(links, source)):
            near = {end for middle in graph[source] for end in graph[middle]} - {source, *graph[source]}
            pool = sorted(
                near if near and chance.random() < locality else set(graph) - {source, *graph[source]}
            )
            weights = np.array([graph.degree[node] + 1 for node in pool])
            graph.add_edge(source, int(chance.choice(pool, p=weights / weights.sum())))
    return graph


def test_walks_give_the_clustering_of_the_plain_rule():
    plain = [
        nx.average_clustering(grow_plainly(400, 3, 0.5, np.random.default_rng(seed))) for seed in range(4)
    ]
    ours = [next(Model(3, 0, locality=0.5).grow(np.array([400]), seed)) for seed in range(20)]
    assert np.mean([clustering(graph_of(edges, 400)).mean() for edges in ours]) == approx(
        np.mean(plain), abs=0.03
    )


def test_ab_attaches_in_proportion_to_degree_plus_one():
    growth = grown(Model(1, 0))
    before = growth.edges[growth.born < 9]
    degree = np.bincount(before.ravel(), minlength=SIZES[-2])
    targets = growth.edges[growth.born == 9, 1]
    targets = targets[targets < SIZES[-2]]
    assert np.mean(degree[targets] == 1) == approx(2 * np.sum(degree == 1) / np.sum(degree + 1), abs=0.04)


def test_fitting_recovers_the_parameters_that_grew_a_network():
    growth = grown(Model(2, 0.2, rise=0.1, locality=0.7))
    fitted = fit_models(growth, len(SIZES), seed=1)["thesis-fitted"]
    assert (fitted.links, fitted.locality) == approx((2, 0.7), rel=0.15)
    assert fitted.rise > 0.1 / 2
    again = grown(fitted, seed=2)
    assert len(again.edges) == approx(len(growth.edges), rel=0.03)
    found, wanted = (clustering(graph_of(one.edges, SIZES[-1])).mean() for one in (again, growth))
    assert found == approx(wanted, abs=0.03)


def test_models_are_compared_with_the_records_network(papers):
    records = papers()
    tables = linker.simulate_network(records, runs=2).tables
    lines = tables["model-growth"].to_pylist()
    observed = [row["clustering"] for row in lines if row["model"] == "observed"]
    assert observed[-1] == approx(linker.analyse_network(records).yearly["clustering"][-1].as_py())
    for run in tables["models"].to_pylist():
        own = [row["clustering"] for row in lines if (row["model"], row["run"]) == (run["model"], run["run"])]
        assert run["clustering_gap"] == approx(np.abs(np.subtract(own, observed)).mean())
    gaps = tables["models"]["clustering_gap"].to_numpy()
    assert "better than AB" in verdict(tables["models"])
    assert "worse than AB" in verdict(
        tables["models"].drop_columns("clustering_gap").append_column("clustering_gap", [1 - gaps])
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nodes": 0}, "nodes must be from 1"),
        ({"nodes": 10**7, "links": 50}, "needs over 20,000,000 links"),
        ({"internal": 0.6, "rewiring": 0.6}, "must add up to"),
        ({"links": float("nan")}, "links must be from"),
        ({"models": ["erdos"]}, "choose from ab, thesis"),
        ({"records": [{"authors": ["A B", "C D"], "year": 2000}]}, "3 or more years"),
    ],
)
def test_impossible_simulations_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        linker.simulate_network(**options)
