"""A user's file as bytes or text, gzipped or not."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from isal import igzip, isal_zlib

from indexer.errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_DAMAGE = (EOFError, gzip.BadGzipFile, cast(type[Exception], isal_zlib.error))
_BLOCK = 1 << 18
# Likeliest first. Given all code pages, charset-normalizer misread 24 of 40 short lists of names.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "gb18030", "cp932", "utf_16_le", "utf_16_be"]
_STRAY_NULS = 0.05  # of the bytes; a fixed-width export leaves a few, and a binary file has more
_MESS = 0.25  # of charset-normalizer's measure; below it, the likelier encoding wins


def _place(reading: "CharsetMatch") -> int:
    return min(map(_ENCODINGS.index, reading.could_be_from_charset))


def _doubt(reading: "CharsetMatch") -> tuple[float, int, "CharsetMatch"]:
    """Bytes are hardly ever valid UTF-8 by accident, however odd the names in them look."""
    place = _place(reading)
    return max(reading.chaos, _MESS) if place else 0, min(place, _ENCODINGS.index("cp1251")), reading


class InputFile:
    """Can be read any number of times, even if the path is a pipe."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if self.path.is_dir():
            raise InputError(f"{self} is a folder; name the files in it")
        try:
            self._piped = None if self.path.is_file() else self.path.read_bytes()
            with self._stored() as stored:
                self.gzipped = stored.read(2) == b"\x1f\x8b"
        except FileNotFoundError:
            raise InputError(f"{self} does not exist") from None
        with self.binary() as stream:
            self.magic = stream.read(4)
        self.suffix = Path(self.path.name.lower().removesuffix(".gz")).suffix

    def __str__(self) -> str:
        return str(self.path)

    @property
    def is_workbook(self) -> bool:
        return self.magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

    @property
    def is_parquet(self) -> bool:
        return self.magic == b"PAR1"

    def _stored(self) -> IO[bytes]:
        return self.path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with self._stored() as stored:
                yield cast(IO[bytes], igzip.IGzipFile(fileobj=stored)) if self.gzipped else stored
        except _DAMAGE as error:
            raise InputError(f"{self} is a damaged gzip file ({error}); copy it again") from None

    @cached_property
    def _guess(self) -> tuple[str, bool]:
        from charset_normalizer import from_bytes

        sample = b""
        with self.binary() as stream:
            while sample.isascii() and b"\0" not in sample and (block := stream.read(_BLOCK)):
                sample = block if b"\0" in block else block + stream.readline()
        readings = from_bytes(sample, threshold=1.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
        texts = (one for one in readings if str(one).count("\0") <= _STRAY_NULS * len(sample))
        if (best := min(texts, key=_doubt, default=None)) is None:
            raise InputError(f"{self} is not text in a known encoding; save it as UTF-8")
        return _ENCODINGS[_place(best)], best.bom

    @property
    def encoding(self) -> str:
        """The codec that reads the file, and writes it back with the same byte-order mark."""
        encoding, marked = self._guess
        return "utf_8_sig" if encoding == "utf_8" and marked else encoding

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """Line ends stay as they are."""
        try:
            with self.binary() as stream, io.TextIOWrapper(stream, self.encoding, newline="") as text:
                yield text
        except UnicodeError:
            raise InputError(f"{self} mixes text encodings; save it as UTF-8") from None

    def read(self, size: int = -1) -> str:
        with self.text() as text:
            return text.read(size)
