import csv

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.tables import read_numbered_rows, read_rows, write_csv
from indexer import InputError

cells = st.text("ab'\"=+-@,;\t\n #1é", max_size=6).filter(lambda text: text and text == text.strip())


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4))
def test_any_text_round_trips_and_is_never_a_formula(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    write_csv(pa.table({"name_a": [row[0] for row in rows], "name_b": [row[1] for row in rows]}), path)
    assert [tuple(row.values()) for row in read_rows(path, ["name_a", "name_b"])] == rows
    with path.open(newline="", encoding="utf-8") as file:
        for cell in (cell for row in csv.reader(file) for cell in row):
            assert cell[0] not in "=+-@" or cell[1:].isdecimal()


def test_values_are_written_as_other_tools_expect(tmp_path):
    table = {"name": ["=SUM(A1)", None], "score": [-0.5, float("nan")], "ids": [["a", "b"], []]}
    write_csv(pa.table(table), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "name,score,ids\n'=SUM(A1),-0.5,a; b\n,,\n"


def test_rows_keep_their_line_under_a_title_and_any_spelling_of_the_headings(tmp_path):
    (tmp_path / "a.csv").write_text("My review\n\nName A;Decision;\nRoe, J.;merge;\n;;\nPoe;separate;\n")
    assert read_numbered_rows(tmp_path / "a.csv", ["name_a", "decision"]) == [
        (4, {"name_a": "Roe, J.", "decision": "merge"}),
        (6, {"name_a": "Poe", "decision": "separate"}),
    ]


def test_frame_is_read_as_text():
    assert read_rows(pd.DataFrame({"ID": [1, None], "x": ["a", "b"]}), ["id"]) == [
        {"id": "1", "x": "a"},
        {"id": "", "x": "b"},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,b\n1,2\n", r'no column "id" \(found: a, b\)'), ("id,ID\n1,2\n", "more than one")],
)
def test_missing_or_repeated_column_is_named(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_rows(tmp_path / "a.csv", ["id"])
