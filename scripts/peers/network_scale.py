"""How the network's time grows with its input, and how near its sampled mean distance is to the exact one.

Usage: network_scale.py simulation | analysis [RECORDS_COUNT] | sampling RECORDS
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from corpora.synthetic import generate
from linker.network.collaboration import collaborate, read_papers
from linker.network.distances import Sampling, mean_distance
from linker.network.graph import components, subgraph
from linker.network.models import PUBLISHED
from linker.network.views import chosen_view


def run(*arguments: object) -> str:
    command = [sys.executable, "-m", "linker", "network", *map(str, arguments), "--jobs", "1"]
    with tempfile.TemporaryDirectory() as out:
        _, status, usage = os.wait4(subprocess.Popen([*command, "--out", out]).pid, 0)
    if status:
        raise SystemExit("namelink failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MiB"


def simulation() -> None:
    for name, model in PUBLISHED.items():
        list(model.grow(np.array([10]), 0))  # loads the compiled loop
        for nodes in (10_000, 100_000, 1_000_000):
            began = time.process_time()
            *_, edges = model.grow(nodes * np.arange(1, 11) // 10, 0)
            each = (time.process_time() - began) / len(edges)
            print(f"{name}, {nodes:,} nodes: {len(edges):,} edges, {each * 1e6:.2f} µs each")
    for nodes in (100_000, 1_000_000):
        print(f"the whole command, {nodes:,} nodes: {run('simulate', '--nodes', nodes)}")


def analysis(most: str = "500000") -> None:
    for records in (int(most) // 10, int(most)):
        with tempfile.TemporaryDirectory() as folder:
            generate(folder, records=records, pages=0, jobs=1)
            print(f"{records:,} generated records: {run(Path(folder, 'records.jsonl.gz'))}")


def sampling(records: str) -> None:
    profiles, papers = read_papers(records, None, 100)
    graph = collaborate(papers, chosen_view(profiles, None, None)).growth.until(len(papers.years))
    giant = subgraph(graph, components(graph)[1])
    exact = mean_distance(giant, Sampling(giant.shape[0])).mean_distance
    misses = [abs(mean_distance(giant, Sampling(seed=seed)).mean_distance / exact - 1) for seed in range(30)]
    print(
        f"exact: {exact:.4f}; 30 seeds are off by {np.mean(misses):.3%} on average, {max(misses):.3%} at most"
    )


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
