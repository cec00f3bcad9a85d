import csv
import math
import random

import pytest

from corpora.weps import find_topics, unpack
from linker.evaluation.cluster_metrics import score_clusters, score_labels


def plain_bcubed(right, judged):
    """Amigó et al.'s definition, pair by pair: precision, or recall with the arguments swapped."""
    items = set().union(*right)
    means = []
    for one in items:
        shares = [
            min(together, sum({one, other} <= entity for entity in right)) / together
            for other in items
            if (together := sum({one, other} <= cluster for cluster in judged))
        ]
        means.append(sum(shares) / len(shares))
    return sum(means) / len(means)


@pytest.mark.parametrize("overlap", [0, 0.3])
@pytest.mark.parametrize("seed", range(10))
def test_bcubed_is_the_pairwise_definition(seed, overlap):
    rng = random.Random(seed)
    gold, found = ([set() for _ in range(5)] for _ in range(2))
    for clusters in gold, found:
        for item in range(20):
            for cluster in rng.sample(clusters, 1 + (rng.random() < overlap)):
                cluster.add(item)
    scores = score_clusters(gold, found)
    assert scores.bcubed_precision == pytest.approx(plain_bcubed(gold, found))
    assert scores.bcubed_recall == pytest.approx(plain_bcubed(found, gold))


def test_worked_example():
    scores = score_labels("aaabb", [1, 1, 2, 2, 3])
    assert scores == pytest.approx((4 / 5, (2 * 2 / 3 + 1 / 3 + 1) / 5, 4 / 5, 3 / 5))
    assert scores.purity_f(0.2) == pytest.approx(1 / (0.2 / 0.8 + 0.8 / 0.6))


def test_discarded_items_are_left_out_and_missing_ones_are_singletons():
    assert score_clusters([[1, 2], [3]], [[1, 2, 9], [8]]) == (1, 1, 1, 1)
    assert math.isnan(score_clusters([], [[1]]).bcubed_f())


def test_a_hundred_thousand_items_need_no_pairs():
    assert score_labels(range(100_000), [0] * 100_000).bcubed_precision == pytest.approx(1e-5)


@pytest.mark.parametrize(("campaign", "names"), [("weps1-training", 49), ("weps2", 30)])
def test_the_official_scorer_gives_the_same_figures(data, tmp_path, campaign, names):
    topics = find_topics(unpack(data / f"weps/{campaign}.tar.xz", tmp_path))
    columns = {"BEP": "bcubed_precision", "BER": "bcubed_recall", "P": "purity", "IP": "inverse_purity"}
    for alpha, end in ("0.5", ""), ("0.2", "_02"):
        columns |= {f"FMeasure_{alpha}_BEP-BER": f"bcubed_f{end}", f"FMeasure_{alpha}_P-IP": f"purity_f{end}"}
    assert len(topics) == names
    for baseline in "ALL_IN_ONE", "ONE_IN_ONE", "COMBINED":
        ours = {}
        for topic in topics:
            pages = set().union(*topic.gold())
            found = [pages] * (baseline != "ONE_IN_ONE") + [
                [page] for page in pages if baseline != "ALL_IN_ONE"
            ]
            ours[topic.key] = score_clusters(topic.gold(), found).columns()
        ours["Average"] = {name: sum(row[name] for row in ours.values()) / names for name in columns.values()}
        lines = (data / f"weps/official-scorer/{campaign}/{baseline}_BASELINE.eval").read_text().splitlines()
        assert len(lines) == names + 2
        for row in csv.DictReader(lines, delimiter="\t"):
            for heading in columns.keys() & row.keys():
                assert ours[row["topic"]][columns[heading]] == pytest.approx(float(row[heading]), abs=0.00501)
