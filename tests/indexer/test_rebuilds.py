"""A snapshot that is built up over time answers as a fresh one does."""

import gc
import json
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import indexer
from indexer import build_snapshot, open_snapshot
from indexer.errors import CommitRefused
from indexer.store import ledger

REBUILD = Path(__file__).parents[2] / "scripts/rebuild-index"


@pytest.fixture
def crawl(tmp_path):
    return tmp_path / "crawl"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "snapshot"


def texts(path):
    snapshot = open_snapshot(path)
    return [snapshot.text(page) for page in range(snapshot.page_count)]


def test_only_new_and_changed_archives_are_read(archive, crawl, out):
    first = archive("1.warc", {"a": "old", "b": "dropped"})
    second = archive("2.warc", {"c": "kept"})
    assert build_snapshot(crawl, out)["read"] == 2
    assert build_snapshot(crawl, out)["read"] == 0
    os.utime(first, (1, 1))
    second.rename(crawl / "moved.warc")
    result = build_snapshot(crawl, out, prune=True)
    assert (result["read"], result["gone"], result["pruned"], result["pages"]) == (0, 0, 0, 3)
    archive("1.warc", {"a": "new"})
    result = build_snapshot(crawl, out)
    assert (result["read"], result["changed"], result["added"]) == (1, 1, -1)
    assert texts(out) == ["new", "kept"]


def test_pages_of_a_deleted_archive_stay_until_pruned(archive, crawl, out):
    archive("old.warc", {"a": "first", "b": "retired"})
    newer = archive("new.warc", {"a": "second", "b": 404, "c": "third"}, day=2)
    build_snapshot(crawl, out)
    newer.unlink()
    assert build_snapshot(crawl, out)["gone"] == 1
    assert texts(out) == ["second", "third"]
    assert build_snapshot(crawl, out, prune=True)["pruned"] == 1
    assert texts(out) == ["first", "retired"]
    assert not any(b"a.org/c" in file.read_bytes() for file in out.iterdir())


def test_pruning_everything_is_refused(archive, crawl, out):
    build_snapshot(only := archive("1.warc", {"a": "stays"}), out)
    only.unlink()
    with pytest.raises(indexer.InputError, match="no page"):
        build_snapshot(crawl, out, prune=True)
    assert texts(out) == ["stays"]


@pytest.mark.parametrize("names", [None, ["Ann Lee", "Bo Wu"]])
def test_random_history_answers_as_a_fresh_build(archive, answers, crawl, out, tmp_path, monkeypatch, names):
    monkeypatch.setattr(ledger, "_SAMPLE_STEP", 2)
    monkeypatch.setattr(ledger, "_SAMPLES_AT_ONCE", 3)
    rng, words = random.Random(5), ["Ann Lee", "Bo Wu", "ant", "bee", "cat", "dog", "eel", "王"]
    archive("base.warc", {"base": "Ann Lee"})
    for night in range(30):
        file = crawl / f"{rng.randrange(12)}.warc.gz"
        if file.exists() and rng.random() < 0.4:
            file.unlink()
        else:
            pages = {rng.randrange(40): " ".join(rng.choices(words, k=4)) for _ in range(8)}
            archive(file.name, pages | {rng.randrange(40): rng.choice([404, 500])}, day=rng.randint(1, 4))
        build_snapshot(crawl, out, names=names, prune=True)
        if night % 5 == 4:
            build_snapshot(crawl, tmp_path / f"fresh{night}", names=names)
            assert answers(out) == answers(tmp_path / f"fresh{night}")


def test_hundred_small_additions_leave_few_segments(archive, out):
    for night in range(100):
        result = build_snapshot(file := archive(f"{night}.warc", {night: f"night n{night}"}), out)
        file.unlink()
        assert result["segments"] <= 8
    assert open_snapshot(out).count("night") == 100
    assert len(list(out.glob("*.segment"))) == result["segments"]


def test_reader_and_its_workers_keep_their_commit_through_merges(archive, crawl, out):
    build_snapshot(archive("0.warc", {0: "zero"}), out)
    reader, files = open_snapshot(out), set(out.glob("*.segment"))
    for night in range(1, 8):
        build_snapshot(archive(f"{night}.warc", {0: "later", night: "more"}, day=2), out)
    assert reader.count("zero") == 1
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).text(0))"
    assert (
        subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(reader)).strip() == b"zero"
    )
    del reader
    gc.collect()
    build_snapshot(crawl, out)
    assert not files & set(out.iterdir())


def test_limits_refuse_a_bad_night(archive, crawl, out):
    archive("1.warc", dict.fromkeys(range(10), "page"))
    build_snapshot(crawl, out)
    archive("2.warc", {0: 404, 1: 404}, day=2)
    with pytest.raises(CommitRefused, match="from 10 pages to 8"):
        build_snapshot(crawl, out, max_shrink=0.1)
    (crawl / "3.warc").write_text("Service unavailable")
    with pytest.raises(CommitRefused, match=r"3\.warc"):
        build_snapshot(crawl, out, max_damaged=0)
    assert len(texts(out)) == 10
    assert build_snapshot(crawl, out, max_shrink=0.2, max_damaged=1)["pages"] == 8
    archive("4.warc", {"x": "new"})
    assert build_snapshot(crawl, out, max_damaged=0)["pages"] == 9  # old damage is not tonight's


def test_refused_archive_that_is_removed_leaves_no_trace(archive, crawl, out):
    archive("1.warc", {0: "a", 1: "b"})
    build_snapshot(crawl, out)
    bad = archive("2.warc", {0: 404}, day=2)
    with pytest.raises(CommitRefused):
        build_snapshot(crawl, out, max_shrink=0)
    bad.unlink()
    archive("3.warc", {2: "c"})
    build_snapshot(crawl, out, max_shrink=0)
    assert texts(out) == ["a", "b", "c"]


@pytest.mark.skipif(os.name != "posix", reason="it is a script for cron")
def test_rebuild_script_is_quiet_and_leaves_a_summary_of_each_run(archive, crawl, out):
    def rebuild(*options):
        return subprocess.run([sys.executable, REBUILD, crawl, "--out", out, *options], capture_output=True)

    archive("1.warc", {0: "a"})
    done = rebuild()
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    (crawl / "2.warc").write_text("Service unavailable")
    assert rebuild().returncode == 4
    assert rebuild("--max-damaged", "1").returncode == 0
    runs = [json.loads(file.read_text()) for file in sorted(Path(f"{out}.runs").iterdir())]
    assert [(run["status"], len(run["damaged"])) for run in runs] == [("ok", 0), ("refused", 1), ("ok", 1)]


def test_files_of_others_are_never_touched(archive, crawl, out, namelink):
    archive("1.warc", {0: "a"})
    out.mkdir()
    for name in "notes.txt", "_MAIN_1.toc":
        (out / name).write_text("mine")
        with pytest.raises(indexer.InputError, match="not a snapshot"):
            build_snapshot(crawl, out)
        assert [file.name for file in out.iterdir()] == [name]
        (out / name).unlink()
    build_snapshot(crawl, out)
    (out / "notes.txt").write_text("mine")
    build_snapshot(archive("2.warc", {1: "b"}), out)
    namelink("index", crawl, "--out", out, "--summary", out / "notes.txt", code=2)
    assert (out / "notes.txt").read_text() == "mine"
