"""What holds for every method in the table, on the bundled sample."""

import numpy as np
import pytest

import indexer
from corpora.cases import read_cases
from corpora.readers import read_records
from corpora.sample import write_sample
from linker.methods.base import Pairs
from linker.methods.combined.ranker import Combined
from linker.methods.table import PARTS
from linker.profiles import Profiles
from linker.ranking.blocks import batch_of
from linker.registry import build, spec_of

SPECS = list(PARTS["method"])
BY_LIST = "distqc", "adaptive", "model"  # a pair's score depends on the other pairs


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    write_sample(folder)
    indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1)
    records = read_records(folder / "records.jsonl")
    return records, read_cases(folder / "cases.jsonl"), indexer.open_snapshot(folder / "snapshot")


@pytest.mark.parametrize("spec", SPECS)
def test_scores_do_not_depend_on_order_or_on_the_rest_of_the_batch(sample, spec):
    records, cases, web = sample
    method, pairs = build(spec), batch_of(cases, Profiles(records)).pairs
    assert build(spec_of(method, defaults=True)) == method
    scores = method.score(pairs, web)
    assert len(np.unique(scores[~np.isnan(scores)])) > 1
    backwards = batch_of(cases, Profiles(records[::-1])).pairs.take(slice(None, None, -1))
    np.testing.assert_allclose(method.score(backwards, web)[::-1], scores, atol=2e-4)
    if method.symmetric:
        np.testing.assert_allclose(method.score(pairs.reversed(), web), scores, atol=1e-5)
    if spec not in BY_LIST:
        few = batch_of(cases, Profiles(records)).pairs.take(slice(2, 5))
        np.testing.assert_allclose(method.score(few, web), scores[2:5], atol=2e-4)
    assert len(method.score(pairs.take(slice(0)), web)) == 0


@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec not in ("model", "spelling")])
def test_names_that_nothing_is_known_of_have_no_evidence(sample, spec):
    records, _, web = sample
    pairs = Pairs(Profiles(records, ["Zed Nobody", "Z. Nobody"]), np.array([0]), np.array([1]))
    assert np.isnan(build(spec).score(pairs, web)).all()


@pytest.mark.parametrize("spec", ["combined", "windows", "count(token=none)", "pages(token=none)", "distqc"])
def test_a_bare_list_of_names_is_scored_by_the_crawl_alone(sample, profiles_of, spec):
    records, cases, web = sample
    pairs = batch_of(cases, profiles_of([(name,) for name in Profiles(records).names])).pairs
    assert np.isnan(build(spec).score(pairs, web)).all() == (spec == "distqc")


def test_combined_never_compares_the_spellings(profiles_of, scores):
    def score(variant):
        rows = [
            ("Ann Lee; Xi Aho", "Parsing trees", "ACL", 2001),
            (f"{variant}; X. Aho", "Parsers", "ACL", 2002),
        ]
        profiles = profiles_of([*rows, ("Bo Lee; Cy Ng", "Speech", "ICASSP", 2019)])
        return scores("combined", profiles, None, "Ann Lee", variant, "Bo Lee")

    assert score("Ann B. Lee") == score("Sean Engelson")
    assert score("Sean Engelson")[0] > score("Sean Engelson")[1]


def test_combined_learns_from_the_labels_and_not_from_the_shipped_weights(profiles_of):
    rows = [
        (f"{side}{n}", f"w{n}" if side in "ab" else f"x{n}", "", 2000 + 9 * (side == "b"))
        for n in range(9)
        for side in "abc"
    ]
    canonical = np.repeat(np.arange(0, 27, 3), 2)
    pairs = Pairs(profiles_of(rows), canonical, canonical + np.tile([1, 2], 9))
    by_title = np.tile([True, False], 9)
    for same in by_title, ~by_title:
        scores = Combined().fit(pairs, same, None).score(pairs, None)
        assert scores[same].min() > scores[~same].max()
