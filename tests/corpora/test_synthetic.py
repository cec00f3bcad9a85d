import gzip
import json
from collections import Counter

import pytest
from warcio import ArchiveIterator

import indexer
from corpora.synthetic import generate, pages
from indexer.analysis import tokens


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def rows(path):
    return [line.split("\t") for line in path.read_text().splitlines()[1:]]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("made"), records=1500, pages=600, words=100)


def test_seed_alone_decides_the_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "_WORDS_IN_A_FILE", 4000)
    runs = [("one", 1, 1), ("two", 1, 2), ("other", 2, 1)]
    one, two, other = (
        contents(generate(tmp_path / name, records=50, pages=50, seed=seed, jobs=jobs))
        for name, seed, jobs in runs
    )
    assert one == two != other


def unzipped_lines(path):
    return gzip.decompress(path.read_bytes()).decode().splitlines()


def test_answers_describe_the_records(made):
    records = {
        row["id"]: row["authors"] for row in map(json.loads, unzipped_lines(made / "records.jsonl.gz"))
    }
    judged = set(unzipped_lines(made / "judged-names.txt.gz"))
    namesakes, people = rows(made / "namesakes.tsv"), {name: who for who, name in rows(made / "variants.tsv")}
    assert len(records) == 1500
    assert judged | {row[0] for row in namesakes} == {name for names in records.values() for name in names}
    assert all(name in records[id_] and name not in judged for name, id_, _ in namesakes)
    assert min(Counter(name for name, _ in {(name, who) for name, _, who in namesakes}).values()) > 1
    cases = [json.loads(line) for line in (made / "cases.jsonl").read_text().splitlines()]
    assert len(cases) > 20
    for case in cases:
        same = [name for name in case["candidates"] if people.get(name) == people[case["canonical"]]]
        assert same == case["duplicates"]


def test_crawl_is_a_warc_with_zipf_words_and_the_names_promised(made, tmp_path):
    with (made / "crawl/00000.warc.gz").open("rb") as file:
        assert [record.http_headers.get_statuscode() for record in ArchiveIterator(file)] == ["200"] * 600
    indexer.build_snapshot(made / "crawl", tmp_path, jobs=1)
    snapshot = indexer.open_snapshot(tmp_path)
    counts = Counter(word for page in range(600) for word in tokens(snapshot.text(page))).most_common()
    assert 5 < counts[19][1] / counts[199][1] < 20
    cases = map(json.loads, (made / "cases.jsonl").read_text().splitlines())
    names = [case["duplicates"][0] for case in cases if case["in_crawl"]]
    assert snapshot.search_grid(names, [""]).counts.min() > 0


def test_folder_with_files_is_refused(made):
    with pytest.raises(indexer.InputError, match="not empty"):
        generate(made)
