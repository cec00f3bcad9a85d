"""A saved HTML file as a record, under the address that it came from where that can be told."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from indexer.crawl.bodies import MAX_PAGE_BYTES
from indexer.crawl.records import SAVED_PAGE, ArchiveRecord
from indexer.crawl.urls import LOCAL_FILE

# The comments that Chrome and Edge, SingleFile, and HTTrack put at the top of a page.
_SAVED_FROM = re.compile(
    rb"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: |Mirrored from )(\S+?)(?:\s|-->)"
)
_COMMENT_WITHIN = 2048
_HOST = re.compile(r"([a-z0-9-]+\.)+[a-z]{2,}(:\d+)?|\d+(\.\d+){3}(:\d+)?")


def read_saved_page(path: Path, top: Path) -> ArchiveRecord:
    """Its date is the file's. Only the folders below `top` may name its host."""
    with path.open("rb") as file:
        html = file.read(MAX_PAGE_BYTES + 1)
    date = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()
    return ArchiveRecord(SAVED_PAGE, _address(html, path, top), date, "text/html", html)


def _address(html: bytes, path: Path, top: Path) -> str:
    if comment := _SAVED_FROM.search(html, 0, _COMMENT_WITHIN):
        address = comment[1].decode(errors="replace")
        if address.startswith(("http://", "https://")):
            return address
        if _HOST.fullmatch(address.partition("/")[0]):
            return f"http://{address}"
    parts = path.relative_to(top).parts
    for depth, folder in enumerate(parts[:-1]):
        if _HOST.fullmatch(folder):  # as wget lays out a mirror
            return f"http://{folder}/{quote(os.fsencode('/'.join(parts[depth + 1 :])), '/?=&~')}"
    return LOCAL_FILE + path.as_uri().removeprefix("file://")
