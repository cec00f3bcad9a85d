"""What a record says about its URL: here is its page, it has no page, or nothing at all."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from io import BytesIO

from w3lib.encoding import html_to_unicode
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser
from xxhash import xxh3_64_intdigest

from indexer.crawl.bodies import MAX_PAGE_BYTES, decode_body
from indexer.crawl.pages import read_html, read_plain_text
from indexer.crawl.records import SAVED_PAGE, ArchiveRecord, Capture, PageText
from indexer.crawl.urls import MAX_URL_CHARACTERS, normalize_url

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_CONTENT_RECORDS = {"response", "resource", "conversion", SAVED_PAGE}
_OTHER_RECORDS = {"warcinfo", "arc_header", "request", "metadata", "revisit", "continuation"}
_HTML_TYPES = {"text/html", "application/xhtml+xml"}
_UNSTATED_TYPES = {"", "no-type", "unk", "unknown"}
_LOOKS_LIKE_HTML = re.compile(
    r"\s*<(!doctype html|html|head|body|title|meta|script|div|table|h1|p|!--)", re.I
)
_PARAMETERS = re.compile("[;, ]")
_ROBOTS = re.compile(r"\w+://[^/]+/robots\.txt(\?|$)")
_MAX_HTTP_HEADER_BYTES = 1 << 18
_HTTP = StatusAndHeadersParser([], verify=False)


def read_capture(record: ArchiveRecord) -> Capture:
    if record.kind not in _CONTENT_RECORDS:
        kind = record.kind if record.kind in _OTHER_RECORDS else "unknown"
        return Capture("", skipped=f"{kind.replace('_', ' ')} record")
    if len(record.url) > MAX_URL_CHARACTERS:
        return Capture("", skipped="address too long")
    url = normalize_url(record.url) or (record.url if record.kind == SAVED_PAGE else None)
    if url is None:
        return Capture("", skipped="not a web address" if record.url else "no address")
    if _ROBOTS.match(url):
        return Capture("", skipped="robots.txt")
    status, content_type, body = _read_payload(record)
    capture = url, _read_date(record.date), xxh3_64_intdigest(body), status
    if status // 100 != 2:
        return Capture(*capture, skipped=f"status {status // 100}xx" if status else "unreadable status")
    page = read_page(content_type, body[:MAX_PAGE_BYTES], url)
    if page is None:
        return Capture(*capture, skipped="not text")
    if not page.text:
        return Capture(*capture, skipped="no text")
    return Capture(*capture, page, cut=len(body) > MAX_PAGE_BYTES)


def _read_payload(record: ArchiveRecord) -> tuple[int, str, bytes]:
    """Status, content type and body. A record without HTTP headers is its own body."""
    if record.kind == "conversion" and "charset" not in record.content_type:
        return 200, f"{record.content_type}; charset=utf-8", record.block  # as WET files are written
    if record.kind != "response" or record.block[:5].upper() != b"HTTP/":
        return (
            200,
            "" if record.content_type.startswith("application/http") else record.content_type,
            record.block,
        )
    start = record.block[:_MAX_HTTP_HEADER_BYTES]
    stream = BytesIO(start)
    head = _HTTP.parse(stream)
    while (status := _status(head)) // 100 == 1 and start.startswith(b"HTTP/", stream.tell()):
        head = _HTTP.parse(stream)
    header = {name.lower(): value for name, value in reversed(head.headers)}.get
    encodings = header("transfer-encoding", ""), header("content-encoding", "")
    return status, header("content-type", ""), decode_body(record.block[stream.tell() :], *encodings)


def _status(head: StatusAndHeaders) -> int:
    code = head.get_statuscode()
    return int(code) if len(code) == 3 and code.isdecimal() else 0


@lru_cache(maxsize=64)  # a crawler makes many captures in a second
def _read_date(date: str) -> int:
    if date.isdecimal():  # ARC
        date = f"{date[:8]}T{date[8:14]:0<6}"
    try:
        moment = datetime.fromisoformat(date)
    except ValueError:
        return 0
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) // timedelta(microseconds=1)


def read_page(content_type: str, body: bytes, url: str) -> PageText | None:
    """The text of an HTML or plain-text body; None for any other."""
    media_type = _PARAMETERS.split(content_type, maxsplit=1)[0].lower()
    if media_type not in _HTML_TYPES and media_type not in _UNSTATED_TYPES and media_type != "text/plain":
        return None
    _, text = html_to_unicode(content_type, body, url=url)
    if media_type != "text/plain" and _LOOKS_LIKE_HTML.match(text):
        return read_html(text)
    if media_type in _UNSTATED_TYPES or "\0" in text[:1024] or text.startswith("%PDF-"):
        return None
    return read_plain_text(text) if media_type == "text/plain" else read_html(text)
