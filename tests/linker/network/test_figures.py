"""Every figure against NetworkX, or against a plain count."""

from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from pytest import approx

import linker
from corpora.readers import read_records
from indexer.errors import InputError
from linker.network import distances
from linker.network.graph import graph_of
from linker.network.series import series_name
from linker.network.views import abbreviate


def graph_by_hand(records):
    graph = nx.Graph()
    for record in records:
        graph.add_nodes_from(record["authors"])
        graph.add_edges_from(combinations(set(record["authors"]), 2))
    return graph


def giant_of(graph):
    return graph.subgraph(max(nx.connected_components(graph), key=len)).copy()


def rows(network, table, view="names"):
    return [row for row in network.tables[table].to_pylist() if row["view"] == view]


def check_against_networkx(records):
    network = linker.analyse_network(records)
    assert network.yearly["year"].to_pylist() == sorted({record["year"] for record in records})
    for row in network.yearly.to_pylist():
        so_far = [record for record in records if record["year"] <= row["year"]]
        own = [set(record["authors"]) for record in so_far if record["year"] == row["year"]]
        graph = graph_by_hand(so_far)
        giant, sizes = giant_of(graph), sorted(map(len, nx.connected_components(graph)))
        expected = {
            "authors": len(graph),
            "new_authors": len(graph) - len(graph_by_hand(r for r in so_far if r["year"] < row["year"])),
            "active_authors": len(set().union(*own)),
            "papers": len(so_far),
            "new_papers": len(own),
            "papers_per_author": sum(len(set(record["authors"])) for record in so_far) / len(graph),
            "authors_per_paper": sum(map(len, own)) / len(own),
            "collaborators_per_author": 2 * len(graph.edges) / len(graph),
            "giant_share": len(giant) / len(graph),
            "second_component": sizes[-2],
            "clustering": nx.average_clustering(graph),
            "giant_clustering": nx.average_clustering(giant),
            "mean_distance": nx.average_shortest_path_length(giant),
            "mean_distance_error": 0,
            "diameter": nx.diameter(giant),
        }
        assert {name: row[name] for name in expected} == approx(expected, rel=1e-12)
        listed = [found for found in rows(network, "components") if found["year"] == row["year"]]
        assert {found["size"]: found["components"] for found in listed} == Counter(sizes)
    oracles = {
        "papers": Counter(name for record in records for name in set(record["authors"])),
        "collaborators": dict(graph.degree),
        "closeness": nx.closeness_centrality(giant),
        "betweenness": nx.betweenness_centrality(giant),
    }
    for measure, oracle in oracles.items():
        found = {row["name"]: row[measure] for row in rows(network, "authors") if row[measure] is not None}
        assert found == approx(dict(oracle))
        top = [row["value"] for row in rows(network, "top-authors") if row["measure"] == measure]
        assert top == approx(sorted(oracle.values(), reverse=True)[:20])


@pytest.mark.parametrize("seed", range(2))
def test_exact_figures_equal_those_of_networkx(papers, seed):
    check_against_networkx(papers(seed=seed))


def test_exact_figures_equal_those_of_networkx_on_real_records(data):
    records = [
        {"id": record.id, "authors": [one.name for one in record.authorships], "year": record.year}
        for record in read_records(data / "anthology/records.jsonl.gz")
        if 1988 <= record.year <= 1992
    ]
    check_against_networkx(records)


@pytest.mark.parametrize(
    "graph", [nx.path_graph(200), nx.cycle_graph(131), nx.star_graph(70), nx.barbell_graph(40, 9)]
)
def test_the_diameter_of_a_plain_shape_is_exact(graph):
    assert distances.diameter(graph_of(np.array(graph.edges), len(graph))) == (nx.diameter(graph),) * 2


def test_sampled_figures_lie_within_their_stated_errors():
    grown = nx.powerlaw_cluster_graph(1500, 2, 0.6, seed=0)
    graph, every = graph_of(np.array(grown.edges), len(grown)), distances.Sampling(150)
    exact, between = (
        distances.mean_distance(graph, every).mean_distance,
        distances.betweenness(graph, every)[0],
    )
    hub = between.argmax()
    misses = {"distance": [], "betweenness": []}
    for seed in range(40):
        sampling = distances.Sampling(128, seed)
        mean, error, drawn = distances.mean_distance(graph, sampling)
        assert drawn == 128
        assert mean == approx(exact, rel=0.01)
        misses["distance"].append((mean - exact) / error)
        values, errors = distances.betweenness(graph, sampling)
        misses["betweenness"].append((values[hub] - between[hub]) / errors[hub])
    for scores in misses.values():
        assert abs(np.mean(scores)) < 0.5
        assert 0.6 < np.std(scores) < 1.5


def test_venues_overlap_by_the_jaccard_of_their_authors(papers):
    records = papers()
    network = linker.analyse_network(records)
    authors = {
        venue: {name for record in records if record["venue"] == venue for name in record["authors"]}
        for venue in {record["venue"] for record in records}
    }
    expected = {
        frozenset(pair): len(authors[pair[0]] & authors[pair[1]]) / len(authors[pair[0]] | authors[pair[1]])
        for pair in combinations(authors, 2)
    }
    pairs = rows(network, "venue-pairs")
    assert {frozenset([row["venue_a"], row["venue_b"]]): row["jaccard"] for row in pairs} == approx(expected)
    first = [row for row in rows(network, "venue-hierarchy") if row["parent"] == len(authors)]
    assert {row["venue"] for row in first} == max(expected, key=expected.get)
    assert first[0]["jaccard"] == approx(pairs[0]["jaccard"]) == approx(max(expected.values()))


@pytest.mark.parametrize(
    ("venue", "series"),
    [
        (
            "Proceedings of the 54th Annual Meeting of the ACL (Volume 1: Long Papers)",
            "Annual Meeting of the ACL",
        ),
        ("Twenty-First Workshop on Second Language Learning (SLL)", "Workshop on Second Language Learning"),
        ("Machine Translation, Volume 12, Number 3, September 1993", "Machine Translation"),
        ("VLDB '99", "VLDB"),
        ("First Monday", "First Monday"),
        ("Physical Review B", "Physical Review B"),
        ("Channel 4", "Channel 4"),
        ("2020", "2020"),
    ],
)
def test_a_venues_editions_are_one_series(venue, series):
    assert series_name(venue) == series


@pytest.mark.parametrize("name", ["Jeffrey D. Ullman", "Ullman, Jeffrey", "J. Ullman", "JEFF ULLMAN"])
def test_an_abbreviated_name_is_the_first_initial_and_the_surname(name):
    assert abbreviate(name) == "J. Ullman"


SPLIT = [
    {"id": "1", "authors": ["John Smith", "Ann Lee"], "year": 2000},
    {"id": "2", "authors": ["J. Smith", "Bo Wu"], "year": 2001},
    {"id": "3", "authors": ["Jane Smith", "Bo Wu"], "year": 2001},
]


def test_each_view_counts_its_own_authors():
    entities = [
        {"name": name, "entity": "E1", "canonical": "John Smith"} for name in ("John Smith", "J. Smith")
    ]
    people = [{"record_id": record, "name": "Bo Wu", "person": f"P{record}"} for record in "23"]
    network = linker.analyse_network(SPLIT, entities=entities, people=people)
    found = {
        row["view"]: (row["authors"], row["giant"], row["unlisted_authorships"])
        for row in network.tables["summary"].to_pylist()
    }
    assert found == {"names": (5, 3, 0), "abbreviated": (3, 3, 0), "entities": (4, 4, 4), "people": (6, 2, 4)}
    assert network.yearly["authors"].to_pylist() == [2, 5]
    assert network.tables["yearly-entities"]["authors"].to_pylist() == [2, 4]
    assert ("E1", "John Smith", 2) in [
        (r["id"], r["name"], r["papers"]) for r in rows(network, "authors", "entities")
    ]


@pytest.mark.parametrize(
    ("entities", "message"),
    [
        ([{"name": "Nobody", "entity": "1"}], "lists none of these records' authors"),
        ([{"name": "Bo Wu", "entity": entity} for entity in "12"], '"Bo Wu" in two entities'),
    ],
)
def test_a_link_result_that_does_not_fit_is_refused(entities, message):
    with pytest.raises(InputError, match=message):
        linker.analyse_network(SPLIT, entities=entities)


def test_undated_and_huge_records_follow_their_rules_and_are_counted():
    records = [
        *SPLIT,
        {"id": "4", "authors": ["Ann Lee", "Bo Wu"]},
        {"id": "5", "authors": [f"Member Number{number}" for number in range(3000)], "year": 2002},
        {"id": "6", "authors": [], "year": 1990},
    ]
    network = linker.analyse_network(records)
    assert network.yearly.select(["year", "authors", "collaborations"]).to_pydict() == {
        "year": [2000, 2001, 2002],
        "authors": [2, 5, 3005],
        "collaborations": [1, 3, 3],
    }
    (whole,) = rows(network, "summary")
    assert (whole["papers"], whole["collaborations"], whole["giant"]) == (5, 4, 5)
    counted = [whole[f"records_{rule}"] for rule in ("without_year", "over_max_authors", "without_authors")]
    assert counted == [1, 1, 1]
