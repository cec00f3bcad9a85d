"""What passes from an archive to a segment: a record, the capture that it holds, and that one's page."""

from typing import NamedTuple

SAVED_PAGE = "saved page"  # the kind of a record that is an HTML file; a WARC's kinds have no space


class ArchiveRecord(NamedTuple):
    """One WARC or ARC record, with its header values as written."""

    kind: str
    url: str
    date: str
    content_type: str
    block: bytes


class PageText(NamedTuple):
    title: str
    text: bytes  # UTF-8; the title, if there is one, is its first line
    linked_hosts: list[str]


class Capture(NamedTuple):
    """One visit to a URL. It has a `page`, or a reason why it was `skipped`."""

    url: str  # empty if the record was no visit to a web address
    date: int = 0  # microseconds since 1970; 0 if unknown
    digest: int = 0  # of the payload
    status: int = 0
    page: PageText | None = None
    skipped: str = ""
    cut: bool = False  # whether the page was longer than the limit
