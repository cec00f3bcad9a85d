"""An archive's bytes as streams, whatever its gzip members or Zstandard frames look like."""

import io
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import IO, Any, NamedTuple

import zstandard
from isal import isal_zlib

_BLOCK = 1 << 15
_HOLD = 1 << 23  # a member's bytes wait for its checksum, up to this many
_DICTIONARY_MAGIC = b"\x5d\x2a\x4d\x18"  # the skippable frame in which a .warc.zst keeps its dictionary
_MAX_DICTIONARY_BYTES = 1 << 24
_FAULTS: Any = (isal_zlib.error, zstandard.ZstdError)


class _Compression(NamedTuple):
    name: str
    magic: bytes
    new_member: Callable[[], Any]  # gives something like zlib's `decompressobj`


_GZIP = _Compression("gzip", b"\x1f\x8b\x08", lambda: isal_zlib.decompressobj(31))


class _Frame:
    """A Zstandard frame behind zlib's interface. Its output cannot be capped, so its input is."""

    _STEP = 1 << 10  # inflates to 32 MB at most

    def __init__(self, decompressor: zstandard.ZstdDecompressor) -> None:
        self._frame = decompressor.decompressobj()

    def decompress(self, data: bytes, limit: int) -> bytes:
        chunk, self.unconsumed_tail = self._frame.decompress(data[: self._STEP]), data[self._STEP :]
        self.eof = self._frame.eof
        self.unused_data = self._frame.unused_data + self.unconsumed_tail if self.eof else b""
        return chunk


def _zstandard(file: IO[bytes]) -> _Compression:
    """Reads the dictionary, if the file begins with one."""
    dictionary = None
    if file.read(4) == _DICTIONARY_MAGIC:
        stored = file.read(min(int.from_bytes(file.read(4), "little"), _MAX_DICTIONARY_BYTES))
        if stored.startswith(zstandard.FRAME_HEADER):
            stored = zstandard.ZstdDecompressor().stream_reader(stored).read(_MAX_DICTIONARY_BYTES)
        dictionary = zstandard.ZstdCompressionDict(stored)
    else:
        file.seek(0)
    decompressor = zstandard.ZstdDecompressor(dictionary)
    return _Compression("Zstandard", zstandard.FRAME_HEADER, lambda: _Frame(decompressor))


def open_stretches(file: IO[bytes], report: Callable[[str], None], salvage: bool) -> Iterator[IO[bytes]]:
    """A stream for each unbroken stretch of the file. A sound file has one.

    With `salvage`, gzip members are looked for even if the file does not begin with one.
    """
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if salvage or start.startswith(_GZIP.magic):
        compression = _GZIP
    elif start in (zstandard.FRAME_HEADER, _DICTIONARY_MAGIC):
        try:
            compression = _zstandard(file)
        except zstandard.ZstdError:
            report("its Zstandard dictionary is corrupt")
            return
    else:
        yield file
        return
    for _, chunks in groupby(_inflate(file, compression, report), key=itemgetter(0)):
        yield io.BufferedReader(_Chunks(chunk for _, chunk in chunks), 1 << 16)


def _inflate(
    file: IO[bytes], compression: _Compression, report: Callable[[str], None]
) -> Iterator[tuple[int, bytes]]:
    """Inflated chunks, each with the number of breaks before it."""
    breaks, data = 0, b""
    while data := data or file.read(_BLOCK):
        if not data[0]:  # tapes and some writers pad with zeros
            data = data.lstrip(b"\0")
            continue
        start, held, size, sound = file.tell() - len(data), [], 0, False
        try:
            member = compression.new_member()
            while not sound:
                held.append(chunk := member.decompress(data, _HOLD))
                size, sound = size + len(chunk), member.eof
                if size >= _HOLD:
                    yield breaks, b"".join(held)
                    held, size = [], 0
                data = member.unused_data if sound else member.unconsumed_tail or file.read(_BLOCK)
                if not (data or chunk or sound):
                    report("the file is cut short")
                    break
        except _FAULTS:
            report(f"corrupt {compression.name} data after byte {start:,}")
            if b"\nWARC/" not in b"".join(held):  # in a member of many records, the earlier ones are good
                held = []
        yield breaks, b"".join(held)
        if not sound:  # even if it was cut short: a wrong length can make it swallow the members after it
            breaks, data = breaks + 1, _from_next_member(file, start + 1, compression.magic)


def _from_next_member(file: IO[bytes], offset: int, magic: bytes) -> bytes:
    """The bytes from the next member's header on.

    The same few bytes occur inside members, so this serves only to get past damage: a false start
    fails to inflate and the search goes on.
    """
    file.seek(offset)
    data = b""
    while block := file.read(_BLOCK):
        data = data[1 - len(magic) :] + block
        if (found := data.find(magic)) >= 0:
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
