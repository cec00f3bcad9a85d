import csv
import io
import json

import pytest

import indexer
import linker
from corpora.cases import Case, read_cases
from corpora.sample import write_sample
from corpora.warc import write_warc
from indexer.errors import InputError
from linker.ranking import rank as ranking

RECORDS = [
    {"authors": ["Ann Lee", "Xi Aho", "Yu Ng"], "title": "Parsing"},
    {"authors": ["A. Lee", "Xi Aho"], "title": "Parsing"},
    {"authors": ["Zoe Lee", "Di Wu"], "title": "Speech"},
    {"authors": ["Bo Lee"], "title": "Speech"},
    {"authors": ["Mia Halevy", "Xi Aho", "Yu Ng"], "title": "Trees"},
]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    write_sample(folder)
    indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1)
    return folder


def rows(*arguments, **options):
    return [tuple(row.values()) for row in linker.rank(*arguments, **options).table.to_pylist()]


def test_best_comes_first_and_no_evidence_last_with_an_empty_score(namelink, tmp_path):
    (tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    done = namelink("rank", "papers.jsonl", "--name", "Ann Lee", "--method", "jaccard", cwd=tmp_path)
    assert (
        done.stdout == "canonical,candidate,score\nAnn Lee,A. Lee,0.5\nAnn Lee,Zoe Lee,0\nAnn Lee,Bo Lee,\n"
    )
    assert "3 candidates for 1 name; 1 had no evidence" in done.stderr


def test_the_default_method_puts_the_samples_variants_first(namelink, sample, tmp_path):
    out = tmp_path / "ranked.csv"
    namelink(
        "rank", "records.jsonl", "--cases", "cases.jsonl", "--index", "snapshot", "--out", out, cwd=sample
    )
    ranked, cases = (
        list(csv.DictReader(io.StringIO(out.read_text("utf-8")))),
        read_cases(sample / "cases.jsonl"),
    )
    assert len(ranked) == sum(len(case.candidates) for case in cases)
    firsts = {row["canonical"]: row["candidate"] for row in reversed(ranked)}
    assert sum(firsts[case.canonical] in case.duplicates for case in cases) >= 0.9 * len(cases)


def test_everyone_finds_a_wholly_changed_name():
    assert rows(RECORDS, "Ann Lee", method="jaccard", everyone=True, top=1) == [("Ann Lee", "Mia Halevy", 1)]


def test_a_name_is_found_in_another_order_or_case_and_a_typo_gets_a_suggestion():
    assert rows(RECORDS, "LEE, ann", method="jaccard") == rows(RECORDS, "Ann Lee", method="jaccard")
    with pytest.raises(InputError, match="the nearest are 'Ann Lee'"):
        linker.rank(RECORDS, "Anne Lee")


def test_a_name_without_candidates_gives_an_empty_table():
    assert linker.rank(RECORDS, "Di Wu").table.to_pydict() == {"canonical": [], "candidate": [], "score": []}


def test_a_candidate_that_no_record_has_is_kept_and_reported():
    result = linker.rank(
        RECORDS, cases=[{"canonical": "Ann Lee", "candidates": ["Al Lee", "A. Lee"]}], method="jaccard"
    )
    assert result.table["score"].to_pylist() == [0.5, None]
    assert result.unknown == ["Al Lee"]


def test_a_case_name_typed_in_another_way_keeps_its_records_and_its_spelling():
    cases = [{"canonical": "Ann\u00a0Lee", "candidates": ["LEE, A."]}]
    assert rows(RECORDS, cases=cases, method="jaccard") == [("Ann\u00a0Lee", "LEE, A.", 0.5)]


def test_a_bare_list_of_names_is_told_how_to_search_without_a_token(sample):
    with pytest.raises(InputError, match="token=none"):
        linker.rank(["Ann Lee", "A. Lee"], "Ann Lee", index=sample / "snapshot", method="hosts")


def test_the_answers_in_the_cases_do_not_reach_the_scores():
    cases = [{"canonical": "Ann Lee", "candidates": ["A. Lee", "Bo Lee"]}]
    lied = [{**cases[0], "duplicates": ["Bo Lee"]}]
    assert rows(RECORDS, cases=lied, method="combined") == rows(RECORDS, cases=cases, method="combined")
    assert rows(RECORDS, cases=cases, method="combined", labels=lied) != rows(
        RECORDS, cases=cases, method="combined"
    )


def test_the_ranking_decides_which_pages_are_on_top(tmp_path):
    pages = {"short": "Ann Lee", "long": "Ann Lee, Ann Lee, A. Lee " + "filler " * 300, "other": "nobody"}
    write_warc(tmp_path / "crawl.warc", [(f"https://{host}.org/", text) for host, text in pages.items()])
    indexer.build_snapshot(tmp_path / "crawl.warc", tmp_path / "snapshot", jobs=1)
    options = {"index": tmp_path / "snapshot", "method": "hosts(k=1, token=none)", "top": 1}
    assert [rows(RECORDS, "Ann Lee", ranking=name, **options)[0][2] for name in ("bm25", "tfidf")] == [0, 1]


def test_workers_give_the_same_table(sample, monkeypatch):
    options = {"cases": sample / "cases.jsonl", "index": sample / "snapshot", "method": "pages"}
    alone = rows(sample / "records.jsonl", **options)
    monkeypatch.setattr(ranking, "_PAIRS_WORTH_WORKERS", 1)
    assert rows(sample / "records.jsonl", jobs=2, **options) == alone


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either --name NAME or --cases"),
        ({"name": "Ann Lee", "method": "hosts"}, "hosts searches a crawl; give a snapshot with --index"),
        ({"name": "Ann Lee", "method": "distqc(first=windows)"}, "give a snapshot"),
        ({"name": "Ann Lee", "ranking": "tfidf"}, "--ranking needs --index"),
        ({"name": "Ann Lee", "top": 0}, "--top must be"),
        ({"name": "Ann Lee", "method": "jaccard", "labels": "any"}, "nothing to fit"),
        ({"cases": []}, "holds no cases"),
        ({"cases": [{"canonical": "Ann Lee"}]}, 'case 1: a case needs "candidates"'),
        ({"cases": [{"canonical": "Ann Lee", "candidates": "A. Lee"}]}, "must be a list of names"),
        ({"cases": [{"canonical": 7, "candidates": []}]}, "must be a name"),
    ],
)
def test_bad_requests_name_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        linker.rank(RECORDS, **options)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "cases.jsonl",
            '\ufeff{"Canonical": "Ann Lee", "candidates": ["Bo Lee", "Bo Lee", "Ann Lee"],'
            ' "duplicates": ["A. Lee"]}\r\n\r\n',
        ),
        (
            "cases.json",
            '[\n {"canonical": "Ann Lee",\n "candidates": ["Bo Lee", "A. Lee"], "duplicates": ["A. Lee"]}\n]',
        ),
        ("cases.csv", "Canonical;Candidate;Duplicate\nAnn Lee;Bo Lee;\n\nAnn Lee;A. Lee;TRUE\n"),
    ],
)
def test_cases_are_read_as_people_save_them(tmp_path, file, text):
    (tmp_path / file).write_text(text, "utf-8")
    assert read_cases(tmp_path / file) == [Case("Ann Lee", ("Bo Lee", "A. Lee"), frozenset(["A. Lee"]))]


def test_methods_lists_specs_that_build(namelink):
    from linker.registry import build

    listed = json.loads(namelink("methods", "--json").stdout)
    assert {"model", "hosts", "windows", "distqc", "snippets", "wtfidf"} <= {row["name"] for row in listed}
    for row in listed:
        if row["kind"] in ("method", "token", "document", "similarity"):
            assert build(row["spec"], row["kind"]) == build(row["name"], row["kind"])
    assert "choose from method, token" in namelink("methods", "tokens", code=2).stderr
