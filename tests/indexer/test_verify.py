"""Damage to a snapshot is found and named, and each format that was ever written can still be read."""

import json
import random
import shutil
from pathlib import Path

import pytest
import whoosh.index
from whoosh.query import Term

import indexer
from indexer.store.manifest import FORMAT

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def out(archive, tmp_path):
    pages = {number: f"Ann Lee wrote page p{number}" for number in range(9)} | {"x": "nobody"}
    indexer.build_snapshot(archive("1.warc", pages), tmp_path / "snapshot", names=["Ann Lee"])
    return tmp_path / "snapshot"


def with_changed_bytes(folder, tries):
    """Change one byte of one file at a time, and give the file."""
    rng = random.Random(0)
    for file in sorted(folder.iterdir(), key=lambda file: file.suffix):
        sound = file.read_bytes()
        for place in [0, len(sound) - 1, *rng.choices(range(len(sound)), k=tries)] if sound else []:
            with file.open("r+b") as opened:
                opened.seek(place)
                opened.write(bytes([sound[place] ^ 1 << rng.randrange(8)]))
                opened.flush()
                yield file
                opened.seek(place)
                opened.write(sound[place : place + 1])


def test_any_changed_byte_is_found(out):
    assert indexer.verify_snapshot(out)["damaged"] == []
    for file in with_changed_bytes(out, 100):
        if file.name == "snapshot.json":
            with pytest.raises(indexer.InputError):
                indexer.verify_snapshot(out)
        else:
            assert [one["file"] for one in indexer.verify_snapshot(out)["damaged"]] == [str(file)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
def test_search_of_a_damaged_snapshot_answers_or_says_so(out):
    refused = 0
    for _ in with_changed_bytes(out, 300):
        try:
            snapshot = indexer.open_snapshot(out)
            for hit in snapshot.top('"Ann Lee" wrote OR p3 site:a.org'):
                assert {type(part) for part in (hit.url, hit.title, hit.host, hit.snippet)} == {str}
            snapshot.search_grid(["Ann Lee"], ["page"])
        except indexer.InputError:
            refused += 1
    assert refused > 300


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(file.read_bytes()[:-1])])
def test_commands_name_a_missing_or_short_file(out, namelink, harm):
    harm(segment := next(out.glob("*.segment")))
    assert segment.name in namelink("verify", out, code=2).stderr
    assert f"{segment.name} is damaged" in namelink("search", out, "ann", code=2).stderr


def test_newer_format_asks_for_an_upgrade(out):
    (out / "snapshot.json").write_text(json.dumps({"format": FORMAT + 1, "analyzer": 1}))
    for use in indexer.open_snapshot, indexer.verify_snapshot:
        with pytest.raises(indexer.InputError, match="upgrade namelink"):
            use(out)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_kept_snapshot_of_each_format_still_works(version, archive, tmp_path):
    """Its made-up pages were indexed with the name Zoë Müller. Never rebuild it: add one for a new format."""
    folder = shutil.copytree(FORMATS / str(version), tmp_path / "snapshot")
    assert indexer.verify_snapshot(folder)["damaged"] == []
    snapshot = indexer.open_snapshot(folder)
    [hit] = snapshot.top('"zoe muller" 王伟')
    assert (hit.url, hit.title) == ("https://a.example/zoe", "Zoë Müller")
    assert snapshot.text(hit.page) == "Zoë Müller\nQuinces, with 王伟"
    assert snapshot.linked_hosts(hit.page) == ["b.example"]
    assert snapshot.date(hit.page).isoformat() == "2024-01-02T00:00:00+00:00"
    assert (snapshot.page_count, snapshot.occurrences(["quinces"]).tolist()) == (2, [3])
    assert snapshot.outside_filter(["Z. Müller", "Ann Lee"]) == ["Ann Lee"]
    with whoosh.index.open_dir(str(folder)).searcher() as searcher:
        assert len(searcher.search(Term("text", "muller"))) == 2
    assert indexer.build_snapshot(archive("new.warc", {1: "Zoë Müller", 2: "nobody"}), folder)["pages"] == 3


def test_merge_does_not_hide_damage(archive, tmp_path):
    out = tmp_path / "snapshot"
    for night in range(4):
        indexer.build_snapshot(archive(f"{night}.warc", {night: "page"}), out)
    segment = next(out.glob("*.segment"))
    segment.write_bytes(segment.read_bytes().replace(b"https://a.org", b"https://b.org"))
    with pytest.raises(indexer.InputError, match="checksum"):
        indexer.build_snapshot(archive("last.warc", {9: "page"}), out)
