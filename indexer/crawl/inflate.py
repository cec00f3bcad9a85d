"""An archive's bytes as streams, whatever its gzip members look like."""

import io
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

from isal import isal_zlib

GZIP_MAGIC = b"\x1f\x8b\x08"
_BLOCK = 1 << 15
_HOLD = 1 << 23  # a member's bytes wait for its checksum, up to this many


def open_stretches(file: IO[bytes], report: Callable[[str], None], salvage: bool) -> Iterator[IO[bytes]]:
    """A stream for each unbroken stretch of the file. A sound file has one.

    With `salvage`, gzip members are looked for even if the file does not begin with one.
    """
    file.seek(0)
    gzipped = salvage or file.read(3) == GZIP_MAGIC
    file.seek(0)
    if not gzipped:
        yield file
        return
    for _, chunks in groupby(_inflate(file, report), key=itemgetter(0)):
        yield io.BufferedReader(_Chunks(chunk for _, chunk in chunks), 1 << 16)


def _inflate(file: IO[bytes], report: Callable[[str], None]) -> Iterator[tuple[int, bytes]]:
    """Inflated chunks, each with the number of breaks before it."""
    breaks, data = 0, b""
    while data := data or file.read(_BLOCK):
        if not data[0]:  # tapes and some writers pad with zeros
            data = data.lstrip(b"\0")
            continue
        start = file.tell() - len(data)
        member, held = isal_zlib.decompressobj(31), b""
        try:
            while not member.eof:
                chunk = member.decompress(data, _HOLD)
                held += chunk
                if len(held) >= _HOLD:
                    yield breaks, held
                    held = b""
                data = member.unused_data if member.eof else member.unconsumed_tail or file.read(_BLOCK)
                if not (data or chunk or member.eof):
                    report("the file is cut short")
                    break
        except isal_zlib.error:
            report(f"corrupt gzip data after byte {start:,}")
            if b"\nWARC/" in held:  # a member of many records: those before the fault are still good
                yield breaks, held
            breaks, data = breaks + 1, _from_next_member(file, start + 1)
        else:
            yield breaks, held
            if not member.eof:  # a wrong length can make a member swallow the sound ones after it
                breaks, data = breaks + 1, _from_next_member(file, start + 1)


def _from_next_member(file: IO[bytes], offset: int) -> bytes:
    """The bytes from the next gzip header on.

    The same three bytes occur inside members, so this serves only to get past damage: a false start
    fails its checksum and the search goes on.
    """
    file.seek(offset)
    data = b""
    while block := file.read(_BLOCK):
        data = data[-2:] + block
        if (found := data.find(GZIP_MAGIC)) >= 0:
            return data[found:]
    return b""


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
