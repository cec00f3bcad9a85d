"""WARC, ARC, WET and WACZ files, and saved pages, as records.

warcio parses each record's header. Its own iterator is silent on damage and stops at the first odd
record, so the loop that goes from one record to the next is here.
"""

import logging
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from warcio.exceptions import ArchiveLoadFailed
from warcio.limitreader import LimitReader
from warcio.recordloader import ArcWarcRecordLoader

from indexer.crawl.bodies import MAX_PAGE_BYTES
from indexer.crawl.inflate import open_stretches
from indexer.crawl.records import ArchiveRecord
from indexer.crawl.saved import read_saved_page
from indexer.crawl.sources import is_archive, is_saved_page, saved_pages

_WARC_START = re.compile(rb"WARC/\d\.\d+\s*$")
_ARC_START = re.compile(rb"[a-zA-Z]+:.* \S+ \d{8,17} \S+ \d+\s*$")
_PADDING = b"\r\n\t \0"
_MAX_LINE_BYTES = 1 << 14
_MAX_HEADER_BYTES = 1 << 20
_MAX_BLOCK_BYTES = MAX_PAGE_BYTES + _MAX_HEADER_BYTES

logging.getLogger("warcio").addHandler(logging.NullHandler())  # it warns of each URL that it repairs


class ArchiveReader:
    """Iterates over an archive's readable records. Afterwards `damage` holds the first fault met."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None
        self.position = 0  # bytes of the file read so far
        self._loader = ArcWarcRecordLoader(verify_http=False, arc2warc=False)
        self._records = 0

    def __iter__(self) -> Iterator[ArchiveRecord]:
        return self._read_saved() if self.path.is_dir() or is_saved_page(self.path) else self._read_file()

    def _read_saved(self) -> Iterator[ArchiveRecord]:
        for page in saved_pages(self.path):
            record = read_saved_page(page, self.path.parent)
            self.position += len(record.block)
            yield record

    def _read_file(self) -> Iterator[ArchiveRecord]:
        with self.path.open("rb") as file:
            zipped = file.read(4) == b"PK\x03\x04"
            file.seek(0)
            for record in self._read_zip(file) if zipped else self._read(file):
                self.position = file.tell()
                yield record
        if not self._records:
            self._report("it holds no WARC or ARC record")

    def _report(self, fault: str) -> None:
        self.damage = self.damage or fault

    def _read_zip(self, file: IO[bytes]) -> Iterator[ArchiveRecord]:
        faults = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
        try:
            package = zipfile.ZipFile(file)
        except faults:
            # A download that was cut short has no directory, but its gzipped WARCs are stored as they are.
            self._report("the zip directory is missing or corrupt")
            yield from self._read(file, salvage=True)
            return
        for name in package.namelist():
            if is_archive(Path(name)):
                try:
                    with package.open(name) as member:
                        yield from self._read(member)
                except faults as fault:
                    self._report(f"{name} cannot be unzipped ({fault})")

    def _read(self, file: IO[bytes], salvage: bool = False) -> Iterator[ArchiveRecord]:
        for stream in open_stretches(file, self._report, salvage):
            yield from self._frame(stream)

    def _frame(self, stream: IO[bytes]) -> Iterator[ArchiveRecord]:
        form, blank = None, _PADDING
        while line := stream.readline(_MAX_LINE_BYTES):
            if not line.strip(blank):
                blank = _PADDING
                continue
            blank = _PADDING[:-1]  # zeros straight after a block are the rest of it
            if form != "arc" and (start := _WARC_START.search(line)):
                form = "warc"
                if start.start():
                    self._report_stray_bytes()
                    line = line[start.start() :]
            elif form != "warc" and _ARC_START.match(line):
                form = "arc"
            else:
                self._report_stray_bytes()
                continue
            if record := self._read_record(stream, line, form):
                yield record

    def _report_stray_bytes(self) -> None:
        if self._records:
            self._report(f"stray bytes after record {self._records:,}, whose stated length is wrong")
        else:
            self._report("it does not start with a WARC or ARC record")

    def _read_record(self, stream: IO[bytes], line: bytes, form: str) -> ArchiveRecord | None:
        self._records += 1
        try:
            head = self._loader.parse_record_stream(
                LimitReader(stream, _MAX_HEADER_BYTES), line, form, no_record_parse=True
            )
        except ArchiveLoadFailed:
            head = None
        if head is None or head.length is None:
            self._report(f"record {self._records:,} has a broken header")
            return None
        block = stream.read(min(head.length, _MAX_BLOCK_BYTES))
        missing = head.length - len(block)
        while missing and (passed := len(stream.read(min(missing, _MAX_BLOCK_BYTES)))):
            missing -= passed
        if missing:
            self._report(f"record {self._records:,} is cut short")
        url, date = ("uri", "archive-date") if form == "arc" else ("warc-target-uri", "warc-date")
        header = {name.lower(): value for name, value in reversed(head.rec_headers.headers)}.get
        kind = (head.rec_type or "").lower()
        return ArchiveRecord(kind, header(url, ""), header(date, ""), head.content_type or "", block)
