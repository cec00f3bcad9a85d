"""Named arrays in one file that is mapped into memory: a JSON line, then each array's bytes."""

import json
import mmap
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128

from indexer.crawl.sources import checksum_of
from indexer.errors import damaged
from indexer.store.pins import pin

Arrays = Mapping[str, NDArray[Any]]

_ALIGNMENT = 64


class StoredFile(NamedTuple):
    name: str
    size: int
    checksum: str


def write_durably(path: Path, parts: Iterable[bytes | memoryview], append: bool = False) -> StoredFile:
    """Return once the bytes are on disk."""
    checksum = xxh3_128()
    try:
        with path.open("ab" if append else "wb") as file:
            for part in parts:
                file.write(part)
                checksum.update(part)
            file.flush()
            os.fsync(file.fileno())
            return StoredFile(path.name, file.tell(), checksum.hexdigest())
    except OSError as error:
        error.filename = str(path)  # a full disk names no file
        raise


def write_arrays(folder: Path, kind: str, arrays: Arrays) -> StoredFile:
    """Write one-dimensional arrays to a file with a new name."""
    header = json.dumps([[name, array.dtype.str, len(array)] for name, array in arrays.items()]) + "\n"
    parts = [memoryview(header.encode()), *(np.ascontiguousarray(array).data for array in arrays.values())]
    padded = (data for part in parts for data in (part, memoryview(bytes(-part.nbytes % _ALIGNMENT))))
    return write_durably(folder / f"{uuid4().hex}.{kind}", padded)


class _Mapped(dict[str, NDArray[Any]]):
    path: Path

    def __missing__(self, name: str) -> NDArray[Any]:
        raise damaged(self.path, f"it has no array {name}")


def map_arrays(folder: Path, stored: StoredFile, pinned: bool = False) -> Arrays:
    """The arrays of a file, read-only. Nothing but the header is read until they are used."""
    arrays = _Mapped()
    arrays.path = path = folder / stored.name
    try:
        with path.open("rb") as file:
            if pinned:
                pin(file)
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if len(memory) != stored.size:
            raise ValueError(f"it has {len(memory):,} bytes, not {stored.size:,}")
        header = memory.readline()
        offset = len(header)
        for name, dtype, length in json.loads(header):
            offset += -offset % _ALIGNMENT
            arrays[name] = np.frombuffer(memory, dtype, length, offset)
            offset += arrays[name].nbytes
        if not 0 <= len(memory) - offset < _ALIGNMENT:
            raise ValueError("its arrays do not fill it")
    except (FileNotFoundError, ValueError, TypeError, SyntaxError) as fault:
        raise damaged(path, "it is missing" if isinstance(fault, FileNotFoundError) else fault) from None
    return arrays


def fault_in(folder: Path, stored: StoredFile) -> str | None:
    """Read a whole file, and say how it differs from what was written."""
    path = folder / stored.name
    if not path.is_file():
        return "it is missing"
    if (size := path.stat().st_size) != stored.size:
        return f"it has {size:,} bytes, not {stored.size:,}"
    return None if checksum_of(path) == stored.checksum else "its checksum does not match"


def check_files(folder: Path, files: Iterable[StoredFile]) -> None:
    for stored in files:
        if fault := fault_in(folder, stored):
            raise damaged(folder / stored.name, fault) from None


def starts_of(lengths: Iterable[int] | NDArray[Any], dtype: type = np.int64) -> NDArray[Any]:
    """Where each of some runs begins when they are laid end to end, and where the last one ends."""
    lengths = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    starts: NDArray[Any] = np.zeros(len(lengths) + 1, dtype)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """`range(start, start + length)` for each pair, end to end."""
    before = starts_of(lengths)
    return np.arange(before[-1]) + np.repeat(starts - before[:-1], lengths)


class Strings(Sequence[bytes]):
    """Byte strings kept as two arrays, NAME_bytes and NAME_starts."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.arrays = {key: arrays[key] for key in (f"{name}_bytes", f"{name}_starts")}
        self._bytes, self._starts = (array.data for array in self.arrays.values())

    @classmethod
    def pack(cls, name: str, strings: Sequence[bytes]) -> Self:
        data = np.frombuffer(b"".join(strings), np.uint8)
        return cls({f"{name}_bytes": data, f"{name}_starts": starts_of(map(len, strings), np.uint32)}, name)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> bytes:  # type: ignore[override]
        return bytes(self._bytes[self._starts[index] : self._starts[index + 1]])

    def tolist(self, first: int = 0, end: int | None = None) -> list[bytes]:
        starts = np.asarray(self._starts)[first : len(self) + 1 if end is None else end + 1]
        data = bytes(self._bytes[starts[0] : starts[-1]])
        return [data[start:stop] for start, stop in pairwise((starts - starts[0]).tolist())]
