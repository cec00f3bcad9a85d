"""Every quirk in the benchmark data's `archives/expected.tsv`."""

import csv
import os
from pathlib import Path

import pytest

import indexer


def expectations():
    table = Path(os.environ.get("NAMELINK_DATA", ""), "archives/expected.tsv")
    if not table.exists():
        return [{"file": "no data"}]
    return list(csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", expectations(), ids=lambda row: row["file"])
def test_archive_gives_the_expected_pages(row, data, tmp_path):
    try:
        summary = indexer.build_snapshot(data / "archives" / row["file"], tmp_path / "snapshot", jobs=1)
    except indexer.InputError as error:
        assert row["min_pages"] == "0"
        assert ("is damaged" in str(error)) == (row["damaged"] == "yes")
        assert not (tmp_path / "snapshot").exists()
        return
    assert int(row["min_pages"]) <= summary["pages"] <= int(row["max_pages"])
    assert bool(summary["damaged"]) == (row["damaged"] == "yes")
    snapshot = indexer.open_snapshot(tmp_path / "snapshot")
    if row["must_find"]:
        assert snapshot.count(f'"{row["must_find"]}"')
    if row["must_not_find"]:
        assert not snapshot.count(f'"{row["must_not_find"]}"')
