import csv
import random

import pytest

import indexer
import linker
from corpora.synthetic.organisations import write_organisations
from indexer.errors import InputError
from linker.evaluation.inputs import Inputs
from linker.evaluation.suites.organisations import Organisations

REGISTRY = {
    "acme": "Acme, Inc.",
    "oxford": "University of Oxford",
    "brookes": "Oxford Brookes University",
    "mit": "Massachusetts Institute of Technology",
    "npl": "National Physical Laboratory",
    "tomsk": "Tomsk Polytechnic University",
    "kyoto": "Kyoto University",
    "astro": "Institute of Astrophysics of Andalusia",
    "miami": "University of Miami",
    "ohio": "Miami University",
    "jacs": "Journal of the American Chemical Society",
}
ORCIDS = "0000-0002-1825-0097", "0000-0001-5109-3700"


def table(names, **columns):
    ids = list(names) if isinstance(names, dict) else [f"row{at}" for at in range(len(names))]
    names = list(names.values()) if isinstance(names, dict) else names
    return [
        dict(zip(["id", "name", *columns], row, strict=True))
        for row in zip(ids, names, *columns.values(), strict=True)
    ]


def matched(left, right, **options):
    return linker.match(left, right, jobs=1, **options).matches.to_pylist()


def answers(*arguments, **options):
    return [(row["right_id"], row["decision"]) for row in matched(*arguments, **options)]


def test_organisations_are_found_under_other_names_and_parts_are_not():
    expected = {
        "ACME Incorporated": "acme",
        "Oxford University": "oxford",
        "MIT": "mit",
        "Natl. Phys. Lab.": "npl",
        "Томский политехнический университет": "tomsk",
        "京都大学": "kyoto",
        "Instituto de Astrofísica de Andalucía": "astro",
        "Miami University": "ohio",
        "J. Am. Chem. Soc.": "jacs",
        "Department of Physics, University of Oxford": None,
        "Kyoto University Hospital": None,
        "University of Cambridge": None,
        "Zenith, Inc.": None,
        "": None,
    }
    rows = matched(table(list(expected)), table(REGISTRY), kind="organisation")
    assert {row["left_name"]: row["right_id"] for row in rows} == expected


def test_an_initial_that_fits_two_people_is_reviewed_with_its_runner_up():
    right = table({"john": "John Varnhagen", "jane": "Jane Varnhagen", "ullman": "Jeffrey D. Ullman"})
    ambiguous, inverted, other = matched(table(["J. Varnhagen", "Ullman, Jeffrey", "Jack Ullman"]), right)
    assert ambiguous["decision"] == "review"
    assert {ambiguous["right_id"], ambiguous["runner_up_id"]} <= {"john", "jane", None}
    assert ambiguous["runner_up_id"]
    assert (inverted["right_id"], inverted["decision"]) == ("ullman", "merge")
    assert (other["right_id"], other["decision"]) == (None, "separate")


@pytest.mark.parametrize("namesakes", [2, 200])
def test_another_column_tells_namesakes_apart(namesakes):
    places = [f"University of Town{number}" for number in range(namesakes)]
    right = table(["Wei Wang"] * namesakes, affiliation=places)
    left = table(["Wang, Wei", "Wei Wang"], Affiliation=[f"Dept. of Physics, {places[-1]}", ""])
    told, untold = answers(left, right)
    assert told[0] == f"row{namesakes - 1}"
    assert untold[1] == "review"


def test_equal_orcids_match_whatever_the_names_and_different_ones_never_do():
    left = table(["Ilse Roth", "Jeffrey Ullman"], orcid=[f"https://orcid.org/{ORCIDS[0]}", ORCIDS[1]])
    right = table(
        {"ilse": "Ilse Varnhagen", "ullman": "Jeffrey Ullman"}, orcid=[ORCIDS[0], "0000-0002-1694-233X"]
    )
    assert answers(left, right) == [("ilse", "merge"), (None, "review")]


def test_one_to_one_gives_a_right_row_to_the_left_row_that_fits_it_best():
    left, right = table(["Jeffrey D. Ullman", "Jeffrey Ullman"]), table({"ullman": "Jeffrey D. Ullman"})
    assert [row[0] for row in answers(left, right)] == ["ullman", "ullman"]
    assert [row[0] for row in answers(left, right, one_to_one=True)] == ["ullman", None]
    both = [{"left_id": row["id"], "right_id": "ullman", "decision": "merge"} for row in left]
    with pytest.raises(InputError, match="leave out --one-to-one"):
        matched(left, right, one_to_one=True, decisions=both)


def test_right_rows_with_one_id_are_the_names_of_one_entity():
    right = [{"id": "ox", "name": name} for name in ("University of Oxford", "Oxford University", "Oxon")]
    assert answers(table(["Univ. of Oxford"]), right, kind="organisation") == [("ox", "merge")]


def test_decisions_outrank_the_names():
    left = table(["Big Blue", "Acme, Inc.", "Kyoto University"])
    decisions = [
        {"left_id": "row0", "right_id": "mit", "decision": "merge"},
        {"left_id": "row1", "right_id": "acme", "decision": "separate"},
        {"left_id": "row2", "right_id": "", "decision": "separate"},
    ]
    found = answers(left, table(REGISTRY), kind="organisation", decisions=decisions)
    assert found == [("mit", "merge"), (None, "separate"), (None, "separate")]


def test_lists_with_nothing_in_common_give_a_row_each_and_a_report(tmp_path):
    assert answers(table(["Ann Lee"]), table(["Zbigniew Kowalczyk"]), out=tmp_path) == [(None, "separate")]
    assert (tmp_path / "report.html").stat().st_size


def test_a_page_that_states_a_former_name_matches_it(tmp_path):
    (tmp_path / "crawl").mkdir()
    text = "Lumora, formerly Brightwell Lighting, makes lamps with Acme (Zenith Holdings)."
    (tmp_path / "crawl/about.html").write_text(f"<html><body><p>{text}</p></body></html>")
    indexer.build_snapshot(tmp_path / "crawl", tmp_path / "snapshot", jobs=1)
    lists = table(["Brightwell Lighting", "Acme"]), table({"lumora": "Lumora", "zenith": "Zenith Holdings"})
    assert [row[0] for row in answers(*lists, kind="organisation")] == [None, None]
    found = answers(*lists, kind="organisation", index=tmp_path / "snapshot", out=tmp_path / "out")
    assert found == [("lumora", "merge"), (None, "separate")]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("organisations")
    write_organisations(folder, places=60)
    return folder


def read(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_row_order_and_a_column_of_noise_change_no_match(generated):
    left, right = read(generated / "aliases.csv"), read(generated / "registry.csv")
    plain = {
        row["left_id"]: row["right_id"]
        for row in matched(left, right, kind="organisation")
        if row["decision"] == "merge"
    }
    gold = {row["left_id"]: row["right_id"] for row in read(generated / "gold.csv")}
    assert len(plain) > 0.7 * len(left)
    assert sum(gold[key] == found for key, found in plain.items()) > 0.98 * len(plain)
    draw = random.Random(0)
    left, right = (
        [{**row, "shelf": draw.choice("abc")} for row in draw.sample(rows, len(rows))]
        for rows in (left, right)
    )
    noisy = {row["left_id"]: row["right_id"] for row in matched(left, right, kind="organisation")}
    assert plain.items() <= noisy.items()


def test_the_command_refuses_organisations_as_people_and_reads_back_its_edited_table(
    generated, namelink, tmp_path
):
    lists = generated / "aliases.csv", generated / "registry.csv"
    assert "--kind organisation" in namelink("match", *lists, "--out", tmp_path, code=2).stderr
    linker.match(*lists, kind="organisation", out=tmp_path, jobs=1)
    rows = read(tmp_path / "matches.csv")
    assert list(rows[0])[:4] == ["left_id", "right_id", "probability", "decision"]
    edited = next(row for row in rows if row["decision"] == "merge")
    edited["decision"] = "separate"
    with (tmp_path / "edited.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
    done = namelink(
        "match", *lists, "--kind", "organisation", "--decisions", tmp_path / "edited.csv", "--out", tmp_path
    )
    assert "Obeyed 1 decision." in done.stderr
    again = read(tmp_path / "matches.csv")
    assert [
        new["left_id"] for old, new in zip(rows, again, strict=True) if old["right_id"] != new["right_id"]
    ] == [edited["left_id"]]


def test_workers_find_the_same_matches(generated, monkeypatch):
    monkeypatch.setattr("linker.organisations.block._WORTH_WORKERS", 0)
    lists = generated / "aliases.csv", generated / "registry.csv"
    assert linker.match(*lists, kind="organisation", jobs=2).matches.to_pylist() == matched(
        *lists, kind="organisation"
    )


def test_the_suite_runs_on_generated_data_and_the_model_beats_trigrams(tmp_path):
    task = next(Organisations().tasks(Inputs(None, None, tmp_path)))
    f1 = {}
    for method in "match", "trigrams":
        outcomes = task.evaluate(task.build(method))
        f1[method] = task.metrics[0].of({name: column.mean() for name, column in outcomes.items()})
    assert f1["match"] > max(f1["trigrams"], 0.9)
