import pytest

import linker
from corpora import read_records
from corpora.sample import write_sample
from corpora.tables import read_rows

ONLY_THE_CRAWL_SETTLES = [
    ("Ilse Varnhagen", "Ilse Roth"),
    ("Ana Costa", "Ana Ribeiro"),
    ("Thomas Berg", "Tamás Berg"),
]


@pytest.fixture(scope="module")
def demo(tmp_path_factory, namelink):
    folder = tmp_path_factory.mktemp("demo")
    assert str(folder / "result" / "report.html") in namelink("demo", "--out", folder).stdout
    return folder


@pytest.fixture(scope="module")
def entity(demo):
    return {row["name"]: row["entity"] for row in read_rows(demo / "result/entities.csv", ["name", "entity"])}


def test_split_names_are_joined_and_no_others(demo, entity):
    truth = {row["name"]: row["entity"] for row in read_rows(demo / "variants.tsv", ["entity", "name"])}
    people_in = {}
    for name, found in entity.items():
        people_in.setdefault(found, set()).add(truth.get(name, name))
    assert all(len(people) == 1 for people in people_in.values())
    assert len({entity[name] for name in truth if "Okonkwo" in name}) == 1


def test_ambiguous_initial_joins_neither_smith(entity):
    assert len({entity[name] for name in ("J. Smith", "John Smith", "Jane Smith")}) == 3


def test_some_names_merge_with_the_crawl_and_not_without(demo, entity):
    alone = linker.link(demo / "records.jsonl", jobs=1).entities.to_pydict()
    without = dict(zip(alone["name"], alone["entity"], strict=True))
    for one, other in ONLY_THE_CRAWL_SETTLES:
        assert entity[one] == entity[other]
        assert without[one] != without[other]


def test_namesakes_are_three_people(demo):
    found = read_rows(demo / "result/authorships.csv", ["record_id", "name", "person"])
    person = {row["record_id"]: row["person"] for row in found if row["name"] == "Wei Chen"}
    pairs = {
        (row["entity_id"], person[row["record_id"]])
        for row in read_rows(demo / "namesakes.tsv", ["entity_id"])
    }
    assert len(pairs) == len(set(person.values())) == 3


def test_result_applies_to_the_same_papers_in_another_format(demo):
    applied = linker.apply(demo / "papers.bib", demo / "result", demo / "clean.bib")
    names = {one.name for record in read_records(demo / "clean.bib") for one in record.authorships}
    assert applied.unknown == 0
    assert [name for name in names if "Okonkwo" in name] == ["Margaret Okonkwo"]


def test_sample_is_the_same_each_time(demo, tmp_path):
    write_sample(tmp_path)
    for path in tmp_path.rglob("*.*"):
        assert path.read_bytes() == (demo / path.relative_to(tmp_path)).read_bytes()


def test_demo_leaves_a_users_file_alone(tmp_path, namelink):
    (tmp_path / "records.csv").write_text("mine")
    assert "records.csv" in namelink("demo", "--out", tmp_path, code=2).stderr
    assert (tmp_path / "records.csv").read_text() == "mine"
