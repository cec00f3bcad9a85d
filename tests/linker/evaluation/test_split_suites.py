import json
from collections import Counter

import numpy as np
import pytest

import indexer
from corpora.readers import read_records
from corpora.synthetic import generate
from indexer.errors import InputError
from linker.evaluation.inputs import Inputs
from linker.evaluation.protocols import dealt, made_up_variants
from linker.evaluation.runner import bench
from linker.evaluation.suites.crawl_size import sampled
from linker.profiles import Profiles
from linker.registry import build


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    folder = generate(tmp_path_factory.mktemp("field") / "data", records=600, pages=200, jobs=1)
    indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1)
    return folder


def tasks(spec, data, scratch, index=None):
    return {task.name: task for task in build(spec, "suite").tasks(Inputs(data, index, scratch))}


def counts(task):
    """The numbers of records of each true pair's two names."""
    pairs = task.pairs.take(task.same)
    return pairs.profiles.record_counts[pairs.canonical], pairs.profiles.record_counts[pairs.candidate]


def figures(result):
    return {(row["subset"], row["method"]): row["precision_at_k"] for row in result.summary.to_pylist()}


def test_precision_at_k_worked_by_hand(tmp_path):
    authors = [["Ann", "P"], ["A.", "P"], ["Bo", "Q"], ["B.", "R"], ["Cy", "S"]]
    cases = [
        {"canonical": "Ann", "candidates": ["Bo", "A."], "duplicates": ["A."], "in_crawl": True},
        {"canonical": "Bo", "candidates": ["B.", "Ann", "A.", "Cy"], "duplicates": ["B."]},  # a tie of four
    ]
    (tmp_path / "records.jsonl").write_text("\n".join(json.dumps({"authors": names}) for names in authors))
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    result = bench("split-names", tmp_path, methods="jaccard", jobs=1)
    assert figures(result) == {("all", "jaccard"): (1 + 1 / 4) / 2, ("in crawl", "jaccard"): 1}


def test_made_up_variants_are_initials_or_corruptions_at_seven_to_three_with_half_the_records(field):
    random, before = np.random.default_rng(0), Profiles(read_records(field / "records.jsonl.gz"))
    entities = made_up_variants(before, 40, 4, random)
    after = Profiles(dealt(before, entities, 0.5, random))
    assert Counter(variant[1] == "." for _, variant in entities) == {True: 28, False: 12}
    for name, variant in entities:
        total = before.record_counts[before.numbers[name]]
        assert variant not in before.numbers
        assert [after.record_counts[after.numbers[one]] for one in (variant, name)] == [
            total // 2,
            total - total // 2,
        ]


@pytest.mark.parametrize("gold", [True, False])
def test_each_protocol_makes_the_cases_that_it_describes(field, tmp_path, gold):
    (tmp_path / "papers.jsonl.gz").write_bytes((field / "records.jsonl.gz").read_bytes())
    made = tasks(
        "protocols",
        *((field, tmp_path, field / "snapshot") if gold else (tmp_path / "papers.jsonl.gz", tmp_path)),
    )
    assert np.greater_equal(*counts(made["injected"])).all() and np.greater(*counts(made["injected"])).any()
    assert np.less_equal(*counts(made["smallest"])).all()
    assert set(np.subtract(*counts(made["alias"]))) <= {0, 1}
    for task in made.values():
        assert len(task.cases) > 5 and ("made up" in task.note) != gold
        assert (np.add.reduceat(~task.same, task.starts[:-1]) > 0).all()


def test_a_fraction_of_the_crawl_has_the_same_pages_and_holds_smaller_fractions(field, tmp_path):
    web = indexer.open_snapshot(field / "snapshot")

    def texts(engine):
        return {
            (engine.url(page), engine.title(page), engine.text(page)) for page in range(engine.page_count)
        }

    tenth, half = (texts(sampled(web, share, Inputs(field, None, tmp_path))) for share in (0.1, 0.5))
    assert tenth < half < texts(web)
    assert len(half) == round(web.page_count / 2)


def test_more_of_the_crawl_gives_more_evidence(field):
    result = bench(
        "crawl-size(fractions=[0.05, 1])",
        field,
        index=field / "snapshot",
        methods="hosts(token=none)",
        jobs=1,
    )
    little, whole = (row["evidence"] for row in result.summary.to_pylist() if row["subset"] == "all")
    assert little < whole


def test_the_web_methods_suite_has_all_nine_documents_under_four_similarities(field, tmp_path):
    from linker.evaluation.sweeps import expand_sweeps

    made = tasks("web-methods(field=coauthors)", field, tmp_path, field / "snapshot")
    built = {name: [task.build(spec) for spec in expand_sweeps(task.methods)] for name, task in made.items()}
    assert len({(type(one.document), one.similarity) for one in built["documents"][:-1]}) == 36


def test_the_graphs_suite_seeks_each_variant_among_all_names(field, tmp_path):
    task = tasks("graphs(cases=10, records=4)", field, tmp_path)["synthetic, coauthors"]
    assert np.diff(task.starts).tolist() == [len(task.pairs.profiles) - 1] * 10
    assert np.add.reduceat(task.same, task.starts[:-1]).tolist() == [1] * 10
    second = task.measure_case(np.array([3.0, 2, 1]), np.array([False, True, False]))
    assert second == {"precision_at_k": 0, "ranked_precision": 0.5, "recall": 1}
    with pytest.raises(InputError, match="no full name"):
        tasks("graphs(records=1000)", field, tmp_path)


def test_accuracy_on_the_anthology(data, anthology_snapshot):
    methods = ["combined", "windows", "spelling"]
    found = figures(bench("split-names", data, index=anthology_snapshot, methods=methods, jobs=1))
    assert found["all", "combined"] >= 0.68
    assert found["in crawl", "combined"] >= 0.80
    assert found["in crawl", "windows"] >= 0.75
    assert found["all", "spelling"] == pytest.approx(0.92, abs=0.01)
