"""Hostile and random input costs bounded time and memory, and ends in an answer or an InputError."""

import gzip
import io
import random
import subprocess
import sys
import zipfile

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

import indexer
from corpora.warc import Visit, warc_record, write_warc
from indexer.crawl.archives import ArchiveReader
from indexer.crawl.captures import read_capture
from indexer.store import segment

MIB = 1 << 20
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
import indexer
indexer.build_snapshot(sys.argv[1], sys.argv[2], jobs=1)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def record(url, headers, body):
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n" + headers + b"\r\n" + body
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(block)}"
    return head.encode() + b"\r\n\r\n" + block + b"\r\n\r\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
def test_hostile_pages_are_indexed_within_a_minute_and_700_mib(tmp_path):
    start, blanks = b"<p>quince lantern ", zstandard.compress(b" " * 64 * MIB) * 32
    pages = {
        "long": b"word " * 2 * MIB,
        "one-word": b"a" * 6 * MIB,
        "deep": b"<div><font><table><td>" * 200_000,
        "drawings": b"<svg></template><template></svg>" * 150_000,
        "in-a-title": b"<svg><title>" + b"<b><p>" * 500_000,
        "attributes": b"<a href=//a.org " + b" ".join(b"a%d" % number for number in range(500_000)) + b">",
        "links": b"".join(b"<a href=//h%d>" % number for number in range(300_000)),
        "brackets": b"<" * 5 * MIB,
    }
    records = [record(f"https://a.org/{name}", b"", start + page) for name, page in pages.items()]
    records += [
        record("https://a.org/2-gib", b"Content-Encoding: zstd\r\n", zstandard.compress(start) + blanks),
        record("https://a.org/" + "x" * 9000, b"", start),
    ]
    huge = record("https://a.org/huge-record", b"", start).replace(b"Length: ", b"Length: 10000000")
    (tmp_path / "a.warc.zst").write_bytes(
        b"".join(map(zstandard.compress, [*records, huge])) + blanks[: len(blanks) // 4]
    )
    peak_kib = subprocess.check_output([sys.executable, "-c", CAPPED, tmp_path, tmp_path / "snapshot"])
    assert int(peak_kib) < 700 * 1024
    info = indexer.snapshot_info(tmp_path / "snapshot")
    assert indexer.open_snapshot(tmp_path / "snapshot").count('"quince lantern"') == 10
    assert (info["skipped"], info["cut"]) == ({"address too long": 1}, 6)


def sound_archives():
    records = [warc_record(Visit(f"https://a.org/{n}", f"<title>T</title><p>café {n}")) for n in range(3)]
    chunked = b"Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n"
    body = gzip.compress(b"<p>x", mtime=0)
    records.append(record("http://a.org/z", chunked, b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)))
    gzipped, zipped = b"".join(gzip.compress(one, mtime=0) for one in records), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as package:
        package.writestr(zipfile.ZipInfo("archive/a.warc.gz"), gzipped)
        package.writestr(zipfile.ZipInfo("archive/b.warc"), records[0], zipfile.ZIP_DEFLATED)
    arc = b"http://a.org/ 1.2.3.4 20080430204825 text/html 23\nHTTP/1.0 200 OK\r\n\r\n<p>x\n" * 3
    return [b"".join(records), gzipped, b"".join(map(zstandard.compress, records)), zipped.getvalue(), arc]


@pytest.mark.parametrize("sound", sound_archives(), ids=["warc", "gzip", "zstd", "wacz", "arc"])
def test_mutated_archive_gives_sound_pages_or_is_called_damaged(sound, tmp_path):
    rng, path = random.Random(3), tmp_path / "a.warc"
    inserts = [
        b"",
        b"\0",
        b"\n",
        b"\r\n\r\n",
        b"-",
        b"9" * 30,
        b"\xff",
        b" ",
        b":",
        "²".encode(),
        b"WARC/1.0\r\n",
    ]
    for _ in range(600):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 1, 8, 300])] = rng.choice([*inserts, *[rng.randbytes(1)] * 6])
        path.write_bytes(data)
        captures = list(map(read_capture, reader := ArchiveReader(path)))
        assert captures or reader.damage
        for capture in captures:
            assert capture.page.text.decode() if capture.page else capture.skipped
            assert 0 <= capture.status < 1000


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    pages = [
        ("https://a.org/1", "<p>Ann Lee, 王伟 and a b"),
        ("https://b.org/2", "<p>" + "a " * 3000 + "zo " * 300 + "b" * 5000),
    ]
    indexer.build_snapshot(write_warc(folder / "a.warc", pages), folder / "snapshot")
    return indexer.open_snapshot(folder / "snapshot")


SYNTAX = [
    "a",
    "b",
    "ann",
    " ",
    " ",
    '"',
    "(",
    ")",
    " OR ",
    " AND ",
    " NOT ",
    "site:",
    "a.org",
    "*",
    "?",
    "~",
    "2",
]
TEXTS = st.lists(st.sampled_from(SYNTAX) | st.characters(), max_size=12).map("".join)


@given(TEXTS)
@settings(max_examples=600, deadline=None, derandomize=True, database=None)
def test_any_query_is_answered_or_refused(snapshot, query):
    try:
        results = snapshot.search(query)
    except indexer.InputError as error:
        assert "malformed query" in str(error)
    else:
        assert results.count == len([hit.snippet for hit in results.hits]) == snapshot.count(query)


@given(TEXTS, TEXTS)
@settings(max_examples=200, deadline=None, derandomize=True, database=None)
def test_any_text_is_a_name(snapshot, name, token):
    alone, narrowed = snapshot.search_grid([name], ["", token]).counts[0]
    assert 0 <= narrowed <= alone <= 2
    assert all(window.mention for window in snapshot.windows(snapshot.mentions([name, token])))
    assert snapshot.page_frequencies([name, "ann"])[1] == 1


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("a " * 5001, "limit is 10,000"),
        ("(" * 51 + "a" + ")" * 51, "more than 50 deep"),
        ("NOT " * 51 + "a", "more than 50 deep"),
        ("b" * 65 + "~2", "at most 64"),
        ("*a*a*a*a*", "at most four"),
        (" ".join(f"a{number}*" for number in range(17)), "more than 16"),
        ('"' + "a " * 17 + '"~9', "at most 16"),
    ],
    ids=lambda value: value[:16],
)
def test_query_past_a_limit_is_refused(snapshot, query, fault):
    with pytest.raises(indexer.InputError, match=fault) as caught:
        snapshot.count(query)
    assert len(str(caught.value)) < 300


def test_input_at_the_limits_is_answered(snapshot):
    assert snapshot.count('"' + "a " * 2999 + '"') == 1
    assert snapshot.count(" OR ".join(f"w{number}" for number in range(1000)) + " OR ann") == 1
    assert snapshot.count("(" * 50 + "ann" + ")" * 50) == 1
    assert snapshot.count("*b*b*b*c") == snapshot.count("c" * 64 + "~2") == 0
    assert snapshot.count('"' + "a " * 16 + '"~9999') == 1
    assert snapshot.mentions(["zo " * 100, "zo " * 101]).names.tolist() == [0] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_snapshot_may_have_more_segments_than_files_may_be_open(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(segment, "_MAX_CAPTURES", 1)
    indexer.build_snapshot(archive("1.warc", dict.fromkeys(range(60), "page")), tmp_path / "snapshot")
    script = """import resource, sys, indexer
resource.setrlimit(resource.RLIMIT_NOFILE, (40, 1000))
print(indexer.open_snapshot(sys.argv[1]).count("page"))"""
    assert int(subprocess.check_output([sys.executable, "-c", script, tmp_path / "snapshot"])) == 60
