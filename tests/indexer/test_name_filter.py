import pytest

import indexer
from indexer import build_snapshot, open_snapshot

PAGES = {
    "full": "a talk by Jeffrey D. Ullman",
    "short": "a talk by J. Ullman",
    "inverted": "Ullman, Jeffrey: a talk",
    "list": "Yang Liu, Wei Wang gave a talk",
    "other": "a talk by Ann Lee, a talk on quinces",
}


def kept(path):
    snapshot = open_snapshot(path)
    return {snapshot.url(page).rpartition("/")[2] for page in range(snapshot.page_count)}


@pytest.fixture
def out(archive, tmp_path):
    names = ["Ullman, Jeffrey D.", "Liu Wei"]
    build_snapshot(archive("1.warc", PAGES), tmp_path / "snapshot", names=names)
    return tmp_path / "snapshot"


def test_pages_that_mention_a_name_in_any_form_are_kept(out):
    assert kept(out) == {"full", "short", "inverted"}
    assert indexer.snapshot_info(out)["skipped"] == {"mentions none of the names": 2}


def test_word_counts_cover_the_whole_crawl(out):
    snapshot = open_snapshot(out)
    assert snapshot.occurrences(["talk", "quinces", "ullman", "absent"]).tolist() == [6, 1, 3, 0]
    assert snapshot.page_frequencies(["talk", "quinces"]).tolist() == [3, 0]


def test_names_outside_the_list_get_one_warning(out):
    with pytest.warns(UserWarning, match=r"lacks 1 of these names \(Ann Lee\)"):
        asked = ["JEFFREY D ULLMAN", "J. Ullman", "Ann Lee", "Ann Lee"]
        assert indexer.warn_outside_filter(open_snapshot(out), asked) == ["Ann Lee"]
    assert indexer.warn_outside_filter(None, ["Ann Lee"]) == []


def test_list_stays_in_force_and_its_spelling_does_not_matter(out, archive):
    build_snapshot(archive("2.warc", {"new": "Liu Wei", "noise": "nobody", "short": "rewritten"}, day=2), out)
    assert kept(out) == {"full", "inverted", "new"}
    names = ["liu wei", "Jeffrey D. Ullman", "Liu Wei"]
    assert build_snapshot(out.parent / "crawl", out, names=names)["read"] == 0


def test_changed_list_reads_every_archive_again(out, archive):
    assert build_snapshot(archive("2.warc", {"new": "Ann Lee"}), out, names=["Ann Lee"])["read"] == 2
    assert kept(out) == {"other", "new"}


def test_changed_list_is_refused_if_an_archive_is_gone(out, archive):
    (out.parent / "crawl/1.warc").unlink()
    newer = archive("2.warc", {"new": "Ann Lee"})
    with pytest.raises(indexer.InputError, match=r"1\.warc is gone"):
        build_snapshot(newer, out, names=["Ann Lee"])
    assert len(kept(out)) == 3
    build_snapshot(newer, out, names=["Ann Lee"], prune=True)
    assert kept(out) == {"new"}


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "empty"), (["--"], "empty"), (["Al " * 101], "over 100 words"), ("Ann", "list")],
)
def test_bad_list_is_refused(archive, tmp_path, names, message):
    with pytest.raises(indexer.InputError, match=message):
        build_snapshot(archive("1.warc", PAGES), tmp_path / "snapshot", names=names)
    assert not (tmp_path / "snapshot").exists()
