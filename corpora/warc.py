"""Pages in memory to a WARC file, for the sample crawl, generated crawls and tests."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter


class Visit(NamedTuple):
    url: str
    html: str
    date: str = "2024-01-01T00:00:00Z"
    status: int = 200


def write_warc(path: Path, visits: Iterable[Visit | tuple[str, str]]) -> Path:
    """Gzipped if the name ends in .gz."""
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=path.suffix == ".gz")
        for url, html, date, status in (Visit(*visit) for visit in visits):
            body = html.encode()
            head = StatusAndHeaders(f"{status} -", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
            writer.write_record(
                writer.create_warc_record(
                    url,
                    "response",
                    BytesIO(body),
                    len(body),
                    warc_headers_dict={"WARC-Date": date},
                    http_headers=head,
                )
            )
    return path
