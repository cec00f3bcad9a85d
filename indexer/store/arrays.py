"""Named arrays in one file that is mapped into memory: a JSON line, then each array's bytes."""

import json
import mmap
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128

from indexer.errors import InputError

Arrays = Mapping[str, NDArray[Any]]

_ALIGNMENT = 64


class StoredFile(NamedTuple):
    name: str
    size: int
    checksum: str


def write_arrays(path: Path, arrays: Arrays) -> StoredFile:
    """Write one-dimensional arrays, and return once they are on disk."""
    header = json.dumps([[name, array.dtype.str, len(array)] for name, array in arrays.items()]) + "\n"
    checksum = xxh3_128()
    with path.open("wb") as file:
        for part in [header.encode(), *(np.ascontiguousarray(array).data for array in arrays.values())]:
            for data in part, bytes(-memoryview(part).nbytes % _ALIGNMENT):
                file.write(data)
                checksum.update(data)
        file.flush()
        os.fsync(file.fileno())
        return StoredFile(path.name, file.tell(), checksum.hexdigest())


def map_arrays(folder: Path, stored: StoredFile) -> Arrays:
    """The arrays of a file, read-only. Nothing but the header is read until they are used."""
    path = folder / stored.name
    try:
        with path.open("rb") as file:
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if len(memory) != stored.size:
            raise ValueError(f"it has {len(memory):,} bytes, not {stored.size:,}")
        header = memory.readline()
        arrays, offset = {}, len(header)
        for name, dtype, length in json.loads(header):
            offset += -offset % _ALIGNMENT
            arrays[name] = np.frombuffer(memory, dtype, length, offset)
            offset += arrays[name].nbytes
    except (FileNotFoundError, ValueError, TypeError) as fault:
        reason = "it is missing" if isinstance(fault, FileNotFoundError) else fault
        raise InputError(f"{path} is damaged ({reason}); index the crawl again into a new folder") from None
    return arrays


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

    def tolist(self) -> list[bytes]:
        data, starts = bytes(self._bytes), self._starts.tolist()
        return [data[start:end] for start, end in zip(starts, starts[1:], strict=False)]  # noqa: RUF007
