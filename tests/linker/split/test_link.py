import csv
import json
import random
import subprocess
import sys
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import indexer
import linker
from corpora.readers import read_records
from corpora.records import Authorship, Record
from corpora.synthetic import generate
from indexer.errors import InputError
from linker.names.parse import spelling
from linker.names.person import Person
from linker.split.labels import Variants
from linker.split.scoring import pairs_by_outcome


def entities(linked):
    return dict(zip(*(linked.entities[column].to_pylist() for column in ("name", "entity")), strict=True))


def together(linked, one, other):
    return entities(linked)[one] == entities(linked)[other]


def link_of(linked, *names):
    return next(row for row in linked.links.to_pylist() if {row["name_a"], row["name_b"]} == {*names})


def answer(one, other, decision):
    return {"name_a": one, "name_b": other, "decision": decision}


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    """Made-up records with known variants."""
    folder = tmp_path_factory.mktemp("field") / "data"
    generate(folder, jobs=1)
    return folder


SAME = [
    ("Jürgen Müller", "Juergen Mueller"),
    ("Дмитрий Шостакович", "Dmitry Shostakovich"),
    ("Zhao Tiejun", "Tie-Jun Zhao"),
    ("Bill Dolan", "William B. Dolan"),
    ("Ullman, J. D.", "Jeffrey D. Ullman"),
    ("Susan Warwick-Armstrong", "Susan Warwick"),
    ("Arnold Schwarzenegger", "Arnold Schwarzeneger"),
    ("FranÃ§ois Yvon", "François Yvon"),
]
DIFFERENT = [
    ("John Smith", "Jane Smith"),
    ("Daniel Fischer", "Daniela Fischer"),
    ("Yang Liu", "Yan Liu"),
    ("Ken Griffey Jr.", "Ken Griffey Sr."),
    ("Mark A. Johnson", "Mark B. Johnson"),
    ("Tom Hanks", "Tim Hanks"),
]


@pytest.mark.parametrize("bare", [True, False])
def test_variants_merge_and_lookalikes_do_not(papers, bare):
    groups = [
        (name, f"Zed {'Quorn' + 'abcdefghijklmn'[at] * 4}")
        for at, pair in enumerate(SAME + DIFFERENT)
        for name in pair
    ]
    linked = linker.link([name for name, _ in groups] if bare else papers(*map("; ".join, groups)))
    assert [pair for pair in SAME + DIFFERENT if together(linked, *pair)] == SAME


@pytest.mark.parametrize("bare", [True, False])
def test_initial_between_two_given_names_goes_to_review(papers, bare):
    names = ["John Smith", "Jane Smith", "J. Smith"]
    linked = linker.link(names if bare else papers(*(f"{name}; Ada Quill" for name in names)))
    assert len(set(entities(linked).values())) == len(entities(linked))
    assert [link_of(linked, "J. Smith", name)["decision"] for name in names[:2]] == ["review", "review"]


def test_coauthors_settle_an_initial(papers):
    linked = linker.link(
        papers("John Smith; Ada Quill; Ivo Brandt", "J. Smith; Ada Quill; Ivo Brandt", "Jane Smith; Uma Nair")
    )
    assert together(linked, "J. Smith", "John Smith")
    assert link_of(linked, "J. Smith", "Jane Smith")["decision"] == "separate"


@pytest.mark.parametrize("other", ["J. Okonkwo", "JULIA OKONKWO"])
def test_two_names_on_one_record_stay_apart(papers, other):
    linked = linker.link(papers(f"Julia Okonkwo; {other}; Ada Quill", f"{other}; Ada Quill"))
    assert not together(linked, "Julia Okonkwo", other)


def test_equal_orcids_link_and_different_ones_go_to_review(papers):
    linked = linker.link(
        papers("Ilse Roth@1", "Ilse Varnhagen@1", "Tobias Wendland@2; Ada Quill", "T. Wendland@3; Ada Quill")
    )
    assert together(linked, "Ilse Roth", "Ilse Varnhagen")
    conflict = link_of(linked, "Tobias Wendland", "T. Wendland")
    assert conflict["decision"] == "review"
    assert "ORCID" in conflict["reason"]


def test_affiliations_are_evidence(papers):
    def probability(place):
        linked = linker.link(papers("Wei Zhang/Northfield Polytechnic", f"W. Zhang/{place}"))
        return link_of(linked, "Wei Zhang", "W. Zhang")["probability"]

    assert probability("Northfield Polytechnic") > probability("Harbour Institute")


def test_canonical_name_is_spelled_out_unless_another_is_pinned(papers):
    records = papers(
        *["M. Okonkwo; Ada Quill"] * 3, "OKONKWO, MARGARET; Ada Quill", "Margaret Okonkwo; Ada Quill"
    )
    assert set(linker.link(records).entities["canonical"].to_pylist()) == {"Margaret Okonkwo", "Ada Quill"}
    pinned = linker.link(records, decisions=[{"name": "M. Okonkwo", "decision": "pin"}])
    assert set(pinned.entities["canonical"].to_pylist()) == {"M. Okonkwo", "Ada Quill"}


def test_page_that_names_a_former_surname_settles_it(crawl):
    names = ["Maria Keller", "Maria Lindqvist", "Maria Santos"]
    page = (
        "<title>Maria Keller</title><p>I work with Maria Santos.<p>Until 2015 I published as Maria Lindqvist."
    )
    assert len(set(entities(linker.link(names)).values())) == 3
    linked = linker.link(names, index=crawl(page))
    assert together(linked, *names[:2])
    assert not together(linked, *names[::2])


def test_own_page_and_cited_title_are_evidence(papers, crawl):
    records = papers("Wei Zhang", "W. Zhang", "Chris Lee", "Christopher Lee")
    snapshot = crawl(
        "<title>Wei Zhang</title><p>" + "Teaching and talks. " * 9 + "By W. Zhang.",
        "<p>Christopher Lee. Study number 2 of the tides.",
    )
    linked, blind = linker.link(records, index=snapshot), linker.link(records)
    assert link_of(linked, "Wei Zhang", "W. Zhang")["own_pages"] == 1
    assert link_of(linked, "Chris Lee", "Christopher Lee")["titles_in_place"] == 1
    assert (
        link_of(linked, "Wei Zhang", "W. Zhang")["probability"]
        > link_of(blind, "Wei Zhang", "W. Zhang")["probability"]
    )


def test_decisions_overrule_the_model_even_through_a_third_name():
    names = [
        "Margaret Okonkwo",
        "M. Okonkwo",
        "Margaret A. Okonkwo",
        "Okonkwo, Margaret",
        "Mark Twain",
        "Samuel Clemens",
    ]
    assert len(set(entities(linker.link(names)).values())) == 3
    answers = [
        answer(names[1], names[2], "separate"),
        answer(names[0], names[3], "separate"),
        answer(*names[4:], "merge"),
    ]
    linked = linker.link(names, decisions=[*answers, answer("No One", "Here Now", "merge")])
    for row in answers:
        assert together(linked, row["name_a"], row["name_b"]) == (row["decision"] == "merge")
        assert link_of(linked, row["name_a"], row["name_b"])["decision"] == row["decision"]
    assert (linked.summary["decisions"], linked.summary["unused_decisions"]) == (3, 1)


def test_previous_run_passes_on_its_decisions_and_only_new_doubts_are_queued(tmp_path):
    names = ["John Smith", "Jane Smith", "J. Smith", "Mark Twain", "Samuel Clemens"]
    linker.link(names, decisions=[answer(*names[3:], "merge")], out=tmp_path / "old")
    linked = linker.link([*names, "Paul Vance", "Petra Vance", "P. Vance"], previous=tmp_path / "old")
    assert together(linked, *names[3:])
    assert {row["name_a"] for row in linked.links.to_pylist() if row["queued"]} == {"P. Vance"}


@pytest.mark.parametrize("focus", [["Vance, Petra"], "northfield polytechnic"])
def test_focus_limits_review(papers, focus):
    names = [
        "John Smith",
        "Jane Smith",
        "J. Smith",
        "Paul Vance",
        "Petra Vance/Dept. of Tides, Northfield Polytechnic",
        "P. Vance",
    ]
    rows = linker.link(papers(*names), focus=focus).links.to_pylist()
    assert {row["name_a"] for row in rows if row["decision"] == "review"} == {"P. Vance"}


def test_focus_that_matches_nothing_is_refused(papers):
    with pytest.raises(InputError, match="Atlantis"):
        linker.link(papers("Ann Lee/Northfield"), focus="Atlantis")


PEOPLE = st.builds(
    "{} {}".format,
    st.sampled_from(["J.", "John", "JOHN", "Jane", "John A.", "John B.", "J. A.", "Jon", "Jack", ""]),
    st.sampled_from(["Smith", "Smyth", "Smith Jr.", "Smith Sr.", "Smith-Vance"]),
).map(str.strip)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(PEOPLE, min_size=1, max_size=3, unique=True), min_size=1, max_size=8))
def test_no_entity_crosses_a_cannot_link_fact(authors):
    linked = linker.link([Record(str(at), tuple(map(Authorship, names))) for at, names in enumerate(authors)])
    found = entities(linked)
    assert set(found) == {name for names in authors for name in names}
    for one, other in combinations(found, 2):
        if found[one] == found[other]:
            assert not Person().clash(one, other)
            assert not any(one in names and other in names for names in authors)
    for row in linked.links.to_pylist():
        assert (row["decision"] == "merge") == (found[row["name_a"]] == found[row["name_b"]])


@pytest.mark.parametrize("names", [["Mausam"], ["???", "-"], ["=SUM(A1)", "<b>Ann</b> Lee", "Ann Lee"]])
def test_odd_lists_get_a_row_for_each_name(names, tmp_path):
    records = [Record(name, (Authorship(name),)) for name in names]
    assert sorted(entities(linker.link(records, out=tmp_path / "out"))) == sorted(names)


def test_order_of_records_and_of_name_parts_changes_nothing(field, tmp_path):
    def inverted(name):
        given_names, _, surname = spelling(name).rpartition(" ")
        return f"{surname}, {given_names}"

    def outcome(linked):
        rows = linked.links.to_pylist()
        return linked.summary["mentioned"] > 0, {
            (spelling(a), spelling(b), *rest)
            for a, b, *rest in map(dict.values, rows)
            if spelling(a) != spelling(b) and not rest.pop(4)
        }

    indexer.build_snapshot(field / "crawl", tmp_path / "snapshot", jobs=1)
    records = read_records(field / "records.jsonl.gz")
    turned = [
        one._replace(authorships=tuple(Authorship(inverted(a.name), *a[1:]) for a in one.authorships))
        for one in records
    ]
    random.Random(0).shuffle(turned)
    before, after = (outcome(linker.link(some, index=tmp_path / "snapshot")) for some in (records, turned))
    assert before == after
    assert before[0]
    assert len(before[1]) > 100


def test_weights_add_up_to_each_probability_and_tables_convert(field):
    links = linker.link(field / "records.jsonl.gz").links
    frame = links.to_pandas().dropna(subset="weight_prior")
    log_odds = frame.filter(like="weight_").sum(axis=1)
    assert 1 / (1 + np.exp(-log_odds.to_numpy())) == pytest.approx(frame.probability.to_numpy(), abs=2e-3)
    assert pl.from_arrow(links).height == len(links) > 100


def test_corrections_bend_the_model_towards_the_reviewer(field, tmp_path):
    records = read_records(field / "records.jsonl.gz")
    before = linker.link(records).links.to_pandas()
    doubtful = before[before.probability.between(0.3, 0.95)]
    refused = pd.DataFrame({"name_a": doubtful.name_a, "name_b": doubtful.name_b, "decision": "separate"})
    trained = linker.train(records, decisions=refused[::2], out=tmp_path / "model.json")
    after = linker.link(records, model=tmp_path / "model.json").links.to_pandas()
    unseen = doubtful[1::2].merge(after, on=["name_a", "name_b"], suffixes=("", "_after"))
    assert unseen.probability_after.mean() < unseen.probability.mean() - 0.1
    assert trained.summary["agreed_after"] > trained.summary["agreed_before"]


def test_model_trained_on_one_field_links_another(field, tmp_path, namelink):
    model = tmp_path / "model.json"
    namelink("train", field / "records.jsonl.gz", "--variants", field / "variants.tsv", "--out", model)
    generate(tmp_path / "other", seed=5, jobs=1)
    found = entities(linker.link(tmp_path / "other/records.jsonl.gz", model=model))
    pairs = pairs_by_outcome(found, Variants.read(tmp_path / "other/variants.tsv"))
    assert len(pairs["right"]) > 0.85 * max(len(pairs["found"]), len(pairs["gold"]))


def test_too_few_variants_are_refused():
    with pytest.raises(InputError, match="--decisions"):
        linker.train(
            ["Ann Lee", "A. Lee"], variants=[{"entity": "1", "name": name} for name in ("Ann Lee", "A. Lee")]
        )


def test_bad_input_is_named_and_strangers_files_are_safe(tmp_path, namelink):
    (names := tmp_path / "names.txt").write_text("Ann Lee\nA. Lee\n")
    (tmp_path / "out").mkdir()
    (own := tmp_path / "out/links.csv").write_text("mine")
    assert "links.csv" in namelink("link", names, "--out", tmp_path / "out", code=2).stderr
    assert own.read_text() == "mine"
    for option, value in (
        ("--index", tmp_path),
        ("--model", names),
        ("--previous", tmp_path),
        ("--kind", "cat"),
    ):
        assert str(value) in namelink("link", names, "--out", tmp_path / "new", option, value, code=2).stderr
    assert not (tmp_path / "new").exists()


def test_real_records_link_and_our_scorer_equals_the_official_one(
    data, anthology_snapshot, tmp_path, namelink
):
    """The shipped model has seen these labels, so this guards against breakage. `bench link` has the accuracy."""
    gold, scorer = data / "anthology", data.parent / "bin/score-links"
    namelink("link", gold / "records.jsonl.gz", "--index", anthology_snapshot, "--out", tmp_path)
    with (tmp_path / "entities.csv").open(encoding="utf-8", newline="") as file:
        found = {row["name"]: row["entity"] for row in csv.DictReader(file)}
    pairs = pairs_by_outcome(found, Variants.read(gold / "variants.tsv", gold / "judged-names.txt.gz"))
    anchored_f1 = 2 * len(pairs["right"]) / (len(pairs["anchored"]) + len(pairs["gold"]))
    assert len(found) == 65_278
    assert anchored_f1 > 0.87
    if scorer.exists():
        official = json.loads(
            subprocess.check_output([sys.executable, scorer, gold, tmp_path / "entities.csv"])
        )
        assert (official["found_pairs"], official["anchored_f1"]) == (
            len(pairs["found"]),
            round(anchored_f1, 3),
        )


def test_double_surname_alone_does_not_join_two_people(papers):
    linked = linker.link(
        papers("Ilse Varnhagen; Ada Quill", "Ilse Roth; Uma Nair", "Ilse Varnhagen Roth; Ivo Brandt")
    )
    assert not together(linked, "Ilse Varnhagen", "Ilse Roth")


def test_citation_under_a_full_name_settles_an_initial(papers, crawl):
    snapshot = crawl("<p>Jane Smith and Ada Quill. Study number 0 of the tides.")
    linked = linker.link(papers("J. Smith; Ada Quill", "John Smith", "Jane Smith"), index=snapshot)
    assert together(linked, "J. Smith", "Jane Smith")


@pytest.mark.parametrize(
    "names",
    [
        ("Siemens AG", "Siemens Healthineers"),
        ("University of Oxford", "Oxford Brookes University"),
        ("Washington University", "Washington State University"),
        ("Massachusetts Institute of Technology", "MIT Media Lab"),
    ],
)
def test_organisation_that_adds_a_telling_word_is_not_merged_unread(names):
    linked = linker.link([*names, "Acme, Inc.", "ACME Incorporated"], kind="organisation")
    assert not together(linked, *names)
    assert together(linked, "Acme, Inc.", "ACME Incorporated")
