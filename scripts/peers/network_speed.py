"""Time `namelink network` against the same analysis in NetworkX, and compare their exact figures.

Usage: network_speed.py RECORDS.jsonl.gz [SAMPLES]

Both run on one core and search from as many sources. NetworkX is spared the power laws, the attachment,
the venue hierarchy and the report, and only estimates each diameter from two searches.
"""

import csv
import gzip
import json
import math
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

import networkx as nx

from linker.network.distances import EXACT_FACTOR
from linker.network.views import abbreviate

EXACT = ["authors", "collaborations", "components", "giant_share", "second_component", "clustering"]


def sources(nodes: set[str], samples: int) -> list[str]:
    listed = sorted(nodes)
    return listed if len(listed) <= EXACT_FACTOR * samples else random.Random(0).sample(listed, samples)


def measure_year(graph: nx.Graph, samples: int) -> dict[str, float]:
    parts = sorted(nx.connected_components(graph), key=len, reverse=True)
    giant, starts = parts[0], sources(parts[0], samples)
    total = sum(sum(nx.single_source_shortest_path_length(graph, start).values()) for start in starts)
    farthest = next(reversed(nx.single_source_shortest_path_length(graph, starts[0])))
    return {
        "authors": len(graph),
        "collaborations": graph.number_of_edges(),
        "components": len(parts),
        "giant_share": len(giant) / len(graph),
        "second_component": len(parts[1]) if parts[1:] else 0,
        "clustering": nx.average_clustering(graph),
        "mean_distance": total / (len(starts) * max(len(giant) - 1, 1)),
        "diameter": max(nx.single_source_shortest_path_length(graph, farthest).values()),
    }


def analyse(records: list[dict[str, Any]], spell: Callable[[str], str], samples: int, out: Path) -> list[Any]:
    by_year, by_venue = defaultdict(list), defaultdict(set)
    for record in records:
        authors = set(map(spell, record["authors"]))
        by_year[record["year"]].append(authors)
        by_venue[record["venue"]] |= authors
    graph, yearly = nx.Graph(), []
    for year in sorted(by_year):
        for authors in by_year[year]:
            graph.add_nodes_from(authors)
            graph.add_edges_from(combinations(authors, 2))
        yearly.append(measure_year(graph, samples))
    giant = graph.subgraph(max(nx.connected_components(graph), key=len)).copy()
    starts, distances = sources(set(giant), samples), Counter[str]()
    for start in starts:
        distances.update(nx.single_source_shortest_path_length(giant, start))
    closeness = {name: len(starts) / max(total, 1) for name, total in distances.items()}
    nx.set_node_attributes(graph, closeness, "closeness")
    nx.set_node_attributes(graph, nx.betweenness_centrality(giant, len(starts), seed=0), "betweenness")
    nx.write_graphml(graph, out / "networkx.graphml")
    papers = Counter(record["venue"] for record in records)
    large = [by_venue[venue] for venue, count in papers.items() if 1000 * count >= len(records)]
    overlaps = sorted((len(a & b) / len(a | b) for a, b in combinations(large, 2)), reverse=True)
    (out / "networkx.json").write_text(json.dumps([yearly, overlaps]))
    return yearly


def main(path: str, samples: str = "512") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "network")
        command = ["network", path, "--samples", samples, "--jobs", "1", "--out", str(out)]
        subprocess.run([sys.executable, "-m", "linker", *command], check=True)
        ours = resource.getrusage(resource.RUSAGE_CHILDREN)
        began = time.process_time()
        with gzip.open(path) as file:
            records = [json.loads(line) for line in file]
        views = {"yearly.csv": str, "yearly-abbreviated.csv": abbreviate}
        found = {name: analyse(records, spell, int(samples), out) for name, spell in views.items()}
        theirs = time.process_time() - began
        agreed = [
            math.isclose(float(row[column]), year[column], abs_tol=1e-9)
            for name, yearly in found.items()
            for row, year in zip(csv.DictReader((out / name).read_text().splitlines()), yearly, strict=True)
            for column in EXACT
        ]
    seconds = ours.ru_utime + ours.ru_stime
    print(f"namelink: {seconds:.1f} s of CPU, {ours.ru_maxrss / 1024:.0f} MiB")
    print(f"NetworkX {nx.__version__}: {theirs:.1f} s of CPU, {theirs / seconds:.1f} times as long")
    print(f"exact figures that agree: {sum(agreed)} of {len(agreed)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
