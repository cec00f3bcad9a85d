"""The kinds of file that a crawl comes in."""

import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import zstandard

import indexer
from corpora.warc import Visit, warc_record, write_warc

RECORDS = [warc_record(Visit(f"https://a.org/{number}", f"<p>quince n{number}")) for number in range(200)]


def pages_of(crawl, out):
    result = indexer.build_snapshot(crawl, out)
    snapshot = indexer.open_snapshot(out)
    return {snapshot.url(page): snapshot.text(page) for page in range(snapshot.page_count)}, result["damaged"]


def zstandard_warc(layout):
    if layout == "one frame":
        return zstandard.compress(b"".join(RECORDS))
    if layout == "a frame a record":
        return b"".join(map(zstandard.ZstdCompressor(write_checksum=True).compress, RECORDS))
    dictionary = zstandard.train_dictionary(1000, RECORDS)
    stored = dictionary.as_bytes() if layout == "dictionary" else zstandard.compress(dictionary.as_bytes())
    frames = map(zstandard.ZstdCompressor(dict_data=dictionary).compress, RECORDS)
    extension = b"\x50\x2a\x4d\x18\x02\0\0\0hi"  # a skippable frame of another kind
    return b"".join([b"\x5d\x2a\x4d\x18", len(stored).to_bytes(4, "little"), stored, *frames, extension])


@pytest.mark.parametrize("layout", ["one frame", "a frame a record", "dictionary", "compressed dictionary"])
def test_zstandard_warc(tmp_path, layout):
    (tmp_path / "a.warc.zst").write_bytes(zstandard_warc(layout))
    expected = {f"https://a.org/{number}": f"quince n{number}" for number in range(200)}
    assert pages_of(tmp_path, tmp_path / "snapshot") == (expected, [])


@pytest.mark.parametrize("harm", [lambda data: data[:-30], lambda data: data[:5000] + b"x" + data[5001:]])
def test_damaged_zstandard_warc_loses_only_one_page(tmp_path, harm):
    (tmp_path / "a.warc.zst").write_bytes(harm(zstandard_warc("a frame a record")))
    pages, damaged = pages_of(tmp_path, tmp_path / "snapshot")
    assert (len(pages), len(damaged)) == (199, 1)


def test_folder_of_saved_pages(tmp_path):
    files = {
        "Chrome.html": b"<!DOCTYPE html>\n<!-- saved from url=(0019)https://a.org/ann -->\n<p>chrome",
        "Chrome_files/advert.html": b"<p>advert",
        "single.html": b"<html><!--\n Page saved with SingleFile \n url: https://b.org/ \n--><p>single",
        "track.html": b"<!-- Mirrored from d.org/x by HTTrack Website Copier/3.x --><p>track",
        "c.org/my people/index.HTM": '<meta charset="windows-1252"><p>Zoë'.encode("cp1252"),
        "notes/loose.html": "<p>Šárka".encode("utf-16"),
        "notes/photo.jpg": b"\xff\xd8",
    }
    for name, data in files.items():
        (tmp_path / "saved" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "saved" / name).write_bytes(data)
    loose = tmp_path.resolve() / "saved/notes/loose.html"
    assert pages_of(tmp_path / "saved", tmp_path / "snapshot")[0] == {
        "https://a.org/ann": "chrome",
        "https://b.org/": "single",
        "http://d.org/x": "track",
        "http://c.org/my%20people/index.HTM": "Zoë",
        loose.as_uri().replace("file://", "file://localhost"): "Šárka",
    }
    os.utime(loose, (1, 1))
    assert indexer.build_snapshot(tmp_path / "saved", tmp_path / "snapshot")["read"] == 0
    loose.write_text("<p>edited")
    assert "edited" in pages_of(tmp_path / "saved", tmp_path / "snapshot")[0].values()
    assert list(pages_of(loose, tmp_path / "single")[0].values()) == ["edited"]


def test_unprintable_characters_of_a_url_are_escaped(tmp_path):
    crawl = write_warc(
        tmp_path / "a.warc", [("HTTP://A.org:80/a\x1b[0m\tb\x85c#top", "<title>x&#27;y</title>")]
    )
    assert pages_of(crawl, tmp_path / "snapshot")[0] == {"http://a.org/a%1B[0m%09b%C2%85c": "x y"}


@pytest.mark.skipif(not shutil.which("wget"), reason="wget is not installed")
def test_crawl_made_by_wget(tmp_path):
    site, crawl = tmp_path / "site", tmp_path / "crawl"
    (site / "people").mkdir(parents=True)
    crawl.mkdir()
    (site / "index.html").write_text(
        '<title>Lab</title><a href="people">People</a> <a href="gone.html">Old</a>'
    )
    (site / "people/index.html").write_bytes('<meta charset="utf-8"><li>Zoë Müller<li>Ann Lee'.encode())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/"
        command = ["wget", "--no-config", "--no-proxy", "--quiet", "--recursive", "--warc-file=lab", home]
        subprocess.run(command, cwd=crawl, timeout=60)
        server.shutdown()
    pages, damaged = pages_of(crawl, tmp_path / "snapshot")
    assert (pages, damaged) == ({home: "Lab\nPeople Old", f"{home}people/": "Zoë Müller\nAnn Lee"}, [])
    skipped = indexer.snapshot_info(tmp_path / "snapshot")["skipped"]
    assert (skipped["status 4xx"], skipped["status 3xx"], skipped["robots.txt"]) == (1, 1, 1)
    [mirror] = (path for path in crawl.iterdir() if path.is_dir())
    assert pages_of(mirror, tmp_path / "mirror")[0][f"{home}index.html"] == "Lab\nPeople Old"
