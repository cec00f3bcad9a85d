"""Pages in memory to a WARC file, for the sample crawl, generated crawls and tests.

The records are formatted here, since warcio's writer takes longer over a page than indexing it does.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from isal import isal_zlib
from xxhash import xxh3_128_hexdigest


class Visit(NamedTuple):
    url: str
    html: str
    date: str = "2024-01-01T00:00:00Z"
    status: int = 200


def write_warc(path: Path, visits: Iterable[Visit | tuple[str, str]]) -> Path:
    """Gzipped, a member for each record, if the name ends in .gz. The same visits give the same bytes."""
    records = (warc_record(Visit(*visit)) for visit in visits)
    with path.open("wb") as file:
        file.writelines(
            (isal_zlib.compress(one, 1, 31) for one in records) if path.suffix == ".gz" else records
        )
    return path


def warc_record(visit: Visit) -> bytes:
    block = (
        f"HTTP/1.1 {visit.status} -\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{visit.html}".encode()
    )
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {visit.url}\r\nWARC-Date: {visit.date}\r\n"
        f"WARC-Record-ID: <urn:xxh3:{xxh3_128_hexdigest((visit.url + visit.date).encode())}>\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return b"".join([head.encode(), block, b"\r\n\r\n"])
