"""One set of records, however it is saved or passed."""

import csv
import gzip
import io
import json
import random

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pytest

from corpora import read_names, read_records
from corpora.records import MAX_NAME, Columns
from indexer import InputError

ROWS = [
    {
        "id": "1",
        "title": "On ice; and snow",
        "authors": ["Roe, Jane", "José Peña"],
        "venue": "Polar Notes",
        "year": 2020,
    },
    {"id": "2", "title": 'The "firn" line', "authors": ["Ed Poe"], "venue": "Ice Days", "year": None},
]
EXPECTED = [
    (row["id"], row["authors"], {"title": row["title"], "venue": row["venue"]}, row["year"]) for row in ROWS
]
GRID = [list(ROWS[0]), *([*({**row, "authors": "; ".join(row["authors"])}).values()] for row in ROWS)]


def plain(records):
    return [(one.id, [author.name for author in one.authorships], one.fields, one.year) for one in records]


def as_csv(grid=GRID, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(grid)
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_csv().encode(),
        as_csv().encode("utf-8-sig"),
        as_csv().encode("cp1252"),
        as_csv(delimiter="\t").encode("utf-16"),
        as_csv(delimiter=";").encode(),
        as_csv(delimiter="|", lineterminator="\r").encode(),
        ("sep=;\n" + as_csv(delimiter=";", quoting=csv.QUOTE_ALL)).encode(),
        as_csv([["Authors"], ["Exported 2024", ""], [], *GRID, [""] * 5]).encode(),
        as_csv([[" ID", "TITLE", "Author(s)", "Source Title", "Publication_Year"], *GRID[1:]]).encode(),
        as_csv([[*row, ""] for row in [*GRID[:2], *GRID[::2]]]).encode(),
        f"```csv\n{as_csv()}```\n".encode(),
        as_csv().replace("Ed Poe", "Ed Poe\0").encode(),
        ("// exported\n" + "\n".join(map(json.dumps, ROWS))).encode(),
        gzip.compress(as_csv().encode()),
        "\r\n".join(map(json.dumps, ROWS)).encode("utf-16"),
        json.dumps(ROWS, indent=1, ensure_ascii=False).encode("utf-8-sig"),
    ],
)
def test_file_as_people_save_it_gives_the_clean_result(tmp_path, content):
    (tmp_path / "papers.txt").write_bytes(content)
    assert plain(read_records(tmp_path / "papers.txt")) == EXPECTED


def test_workbook_is_read_from_the_sheet_with_the_records(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Our papers"], [], GRID[0], [1, *GRID[1][1:]], [2.0, *GRID[2][1:]]]:
        sheet.append(row)
    book.save(tmp_path / "papers.xlsx")
    assert plain(read_records(tmp_path / "papers.xlsx")) == EXPECTED


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        pl.DataFrame,
        pa.Table.from_pylist,
        list,
        iter,
        lambda rows: pd.DataFrame(rows).set_index("id"),
    ],
)
def test_frames(make):
    assert plain(read_records(make(ROWS))) == EXPECTED


def test_parquet_and_a_frame_saved_as_csv(tmp_path):
    pyarrow.parquet.write_table(pa.Table.from_pylist(ROWS), tmp_path / "a.parquet")
    pd.DataFrame(ROWS).to_csv(tmp_path / "a.csv")
    assert plain(read_records(tmp_path / "a.parquet")) == plain(read_records(tmp_path / "a.csv")) == EXPECTED


@pytest.mark.parametrize(
    "date", ["2020", "2020.0", "2,020", "2020-03-01", "1/3/2020", "March 2020", "20200301", "c2020", "43904"]
)
def test_year_in_any_spelling(date):
    assert read_records([{"name": "A B", "year": date}])[0].year == 2020


def test_options_name_other_columns():
    row = {
        "Nr": 5,
        "Who": "Jane Roe",
        "What": "Ice",
        "When": 1999,
        "Where": "Leeds",
        "authors": "X Y",
        "genre": "Drama",
    }
    (record,) = read_records(
        [row], Columns(name="who", id="nr", title="what", year="when", affiliation="where")
    )
    assert record[:4] == ("5", (("Jane Roe", (), ("Leeds",)),), {"title": "Ice", "genre": "Drama"}, 1999)
    with pytest.raises(InputError, match='no column "whom"'):
        read_records([row], Columns(name="whom"))


def test_none_turns_a_column_off():
    assert read_records([{"name": "A B", "date": "01/02/03"}], Columns(year="none"))[0].year is None


def test_names_in_parts_or_numbered_columns():
    records = read_records(
        [{"First Name": "Jane", "Last Name": "Roe"}, {"Author 1": "Roe, Jane", "Author 2": "Ed Poe"}]
    )
    assert [row[1] for row in plain(records)] == [["Jane Roe"], ["Roe, Jane", "Ed Poe"]]


def test_rows_of_one_author_each_make_one_record():
    cast = [
        {"film": "Ice", "actor": "Jane Roe"},
        {"film": "Snow", "actor": "Jane Roe"},
        {"film": "Ice", "actor": "Ed Poe"},
    ]
    assert [row[:2] for row in plain(read_records(cast))] == [
        ("Ice", ["Jane Roe", "Ed Poe"]),
        ("Snow", ["Jane Roe"]),
    ]


@pytest.mark.parametrize("shared", [{"title": "Professor"}, {"id": "7"}])
def test_rows_of_a_staff_list_are_never_coauthors(shared):
    assert len(read_records([{"name": "Jane Roe", **shared}, {"name": "J. Roe", **shared}])) == 2


def test_made_ids_survive_new_rows_and_corrected_names():
    old = read_records([{"title": "Ice", "authors": ["J. Roe"]}])
    new = read_records([{"title": "Snow", "authors": ["Ed Poe"]}, {"title": "Ice", "authors": ["Jane Roe"]}])
    assert old[0].id == new[1].id != new[0].id


def test_several_files_keep_their_source_and_get_distinct_ids(tmp_path):
    first, second = tmp_path / "a.csv", tmp_path / "b.csv"
    first.write_text("id,who\n1,Jane Roe\n2,Ed Poe\n")
    second.write_text("id,authors\n1,J. Roe\n")
    records = read_records([first, str(second), first], Columns(name="who"))
    assert [(one.id, one.source) for one in records] == [
        ("a.csv:1", str(first)),
        ("2", str(first)),
        ("b.csv:1", str(second)),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Roe, Jane\nBarnes and Noble, Inc.\nID\n"),
        ("a.txt", "\ufeff# Staff\r\n\r\n Roe, Jane \r\nBarnes and Noble, Inc.\r\nID\r\nRoe, Jane"),
        ("a.csv", 'Name\n"Roe, Jane"\n"Barnes and Noble, Inc."\nID\n'),
        ("a.csv", '"Roe, Jane",\n"Barnes and Noble, Inc.",\nID,\n'),
        ("a.csv", "Roe, Jane\nBarnes and Noble, Inc.\nID\n"),
        ("a.json", '["Roe, Jane", "Barnes and Noble, Inc.", "ID"]'),
    ],
)
def test_list_has_one_name_a_line(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_names(tmp_path / name) == ["Roe, Jane", "Barnes and Noble, Inc.", "ID"]


def test_list_of_short_forms_loses_none(tmp_path):
    forms = ["AU", "NA", "ID", "C++", "None", "TITLE", "NAME", "R&D"]
    (tmp_path / "short.txt").write_text("\n".join(forms))
    assert read_names(tmp_path / "short.txt") == forms


def test_surname_that_is_also_a_heading_makes_no_header(tmp_path):
    (tmp_path / "a.txt").write_text("Key, Alan\nLast, John\n")
    assert read_names(tmp_path / "a.txt") == ["Key, Alan", "Last, John"]


def test_name_beside_a_given_name_is_the_surname_or_the_whole():
    rows = [{"Name": "Roe", "Vorname": "Jane"}, {"Name": "Ed Poe", "Vorname": "Ed"}]
    assert read_names(read_records(rows)) == ["Jane Roe", "Ed Poe"]


@pytest.mark.parametrize("source", [None, [5], {"name": "Jane Roe"}, {"name": ["A B"], "id": [1, 2]}])
def test_object_that_is_no_table_is_refused(source):
    with pytest.raises(InputError):
        read_records(source)


def test_half_a_surrogate_pair_does_not_reach_a_result(tmp_path):
    (tmp_path / "a.jsonl").write_text(r'{"authors": ["A \ud800"], "title": "x\ud800"}')
    assert plain(read_records(tmp_path / "a.jsonl"))[0][1:3] == (["A ?"], {"title": "x?"})


def test_name_over_the_limit_is_refused():
    assert read_names(["x" * MAX_NAME]) == ["x" * MAX_NAME]
    with pytest.raises(InputError, match=r"row 2.*over 1,000 characters"):
        read_records([{"authors": "A B"}, {"authors": "x" * (MAX_NAME + 1)}])


def test_short_utf8_files_are_never_taken_for_another_encoding(tmp_path):
    words = [
        "José",
        "Müller",
        "王伟",
        "Иванов",
        "Łukasz",
        "Nguyễn",
        "Ørsted",
        "김민수",
        "Çelik",
        "O’Neil",
        "Smith",
        "Ã©",
    ]
    chance = random.Random(1)
    for _ in range(150):
        names = list(dict.fromkeys(" ".join(chance.sample(words, 2)) for _ in range(chance.randint(1, 4))))
        (tmp_path / "a.txt").write_text("\n".join(names), "utf-8")
        assert read_names(tmp_path / "a.txt") == names


def test_anthology_is_read_as_the_json_module_reads_it(data):
    path = data / "anthology/records.jsonl.gz"
    with gzip.open(path) as lines:
        rows = list(map(json.loads, lines))
    assert [row[:2] + row[3:] for row in plain(read_records(path))] == [
        (row["id"], row["authors"], row["year"]) for row in rows
    ]
