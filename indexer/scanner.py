"""The tokenizer of `indexer.analysis`, applied to megabytes at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from indexer.analysis import fold_character

_SPACE = 32
_HASH_SEED = np.uint64(0xCBF29CE484222325)  # 64-bit FNV-1a
_HASH_PRIME = np.uint64(0x100000001B3)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)

UNCASED, LOWER, UPPER = 0, 1, 2


class Scan(NamedTuple):
    """The tokens of several texts. Terms are numbered in order of first appearance."""

    text: NDArray[np.uint8]  # the texts in UTF-8, each followed by a line feed
    text_starts: NDArray[np.int64]  # where each text begins in `text`, and the end
    token_starts: NDArray[np.int64]  # where each text begins in `tokens`, and the end
    tokens: NDArray[np.uint32]  # term numbers
    spans: NDArray[np.uint32]  # (tokens, 2): each token's bytes in `text`; empty unless asked for
    cases: NDArray[np.uint8]  # the case of each token's first letter; empty unless asked for
    term_bytes: NDArray[np.uint8]  # the terms, each followed by a space
    term_starts: NDArray[np.uint32]
    term_hashes: NDArray[np.uint64]

    def terms(self) -> list[bytes]:
        return self.term_bytes.tobytes().split()


def term_hash(term: str) -> np.uint64:
    """A term's entry in `Scan.term_hashes`."""
    digest = int(_HASH_SEED)
    for byte in term.encode():
        digest = (digest ^ byte) * int(_HASH_PRIME) % 2**64
    return np.uint64(digest)


class _FoldTable:
    """`fold_character` as arrays. Only the characters met so far are in it: all would take seconds."""

    def __init__(self) -> None:
        self.known = np.zeros(0x110000, np.bool_)
        self.entries = np.zeros((0x110000, 3), np.uint32)  # by code point: start and end in `folds`, case
        self.folds = np.zeros(0, np.uint8)
        self._add(range(128))
        self.ascii = np.array([ord(fold_character(chr(code))) for code in range(128)] + [0] * 128, np.uint8)

    def cover(self, text: NDArray[np.uint8]) -> None:
        self._add(_unknown_characters(text, self.known.copy()))

    def _add(self, codes: Sequence[int]) -> None:
        folds = bytearray(self.folds.tobytes())
        for code in codes:
            character, start = chr(code), len(folds)
            folds += fold_character(character).encode()
            case = LOWER if character.islower() else UPPER if character.isupper() else UNCASED
            self.entries[code] = start, len(folds), case
        self.folds = np.frombuffer(folds, np.uint8)
        self.known[list(codes)] = True


_TABLE = _FoldTable()


def scan(texts: Sequence[bytes], *, spans: bool = False) -> Scan:
    """Tokenize texts of valid UTF-8, under 4 GB in all. With `spans`, also note where each token stands."""
    text = np.frombuffer(b"\n".join([*texts, b""]), np.uint8)
    text_starts = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1, out=text_starts[1:])
    _TABLE.cover(text)
    token_starts = np.zeros(len(texts) + 1, np.int64)
    # Room that is never written to costs no memory. Web text has a new term every 150 bytes or more.
    room, term_bits = len(text) + 64, (len(text) // 128 + 1024).bit_length()
    while True:
        tokens = np.empty(room, np.uint32)
        where = np.empty((room if spans else 0, 2), np.uint32)
        cases = np.empty(len(where), np.uint8)
        term_bytes = np.empty(2 * room, np.uint8)
        term_starts = np.zeros((1 << term_bits) + 1, np.uint32)
        hashes = np.empty(1 << term_bits, np.uint64)
        table = _TABLE.ascii, _TABLE.entries, _TABLE.folds
        terms = _scan(
            text, text_starts, table, token_starts, tokens, where, cases, term_bytes, term_starts, hashes
        )
        if terms >= 0:
            break
        room, term_bits = room * 2, term_bits + 2
    count = token_starts[-1]
    return Scan(
        text,
        text_starts,
        token_starts,
        tokens[:count],
        where[:count],
        cases[:count],
        term_bytes[: term_starts[terms]],
        term_starts[: terms + 1],
        hashes[:terms],
    )


@njit(cache=True, inline="always")
def _decode(text: NDArray[np.uint8], at: int) -> tuple[int, int]:
    """The code point at a byte, and its length in bytes."""
    code = np.int64(text[at])
    size = 1 if code < 0x80 else 2 if code < 0xE0 else 3 if code < 0xF0 else 4
    if size > 1:
        code &= 0xFF >> (size + 1)
        for offset in range(1, size):
            code = (code << 6) | (text[at + offset] & 0x3F)
    return code, size  # type: ignore[return-value]


@njit(cache=True, nogil=True)
def _unknown_characters(text: NDArray[np.uint8], known: NDArray[np.bool_]) -> list[int]:
    found = []
    for at in range(len(text)):
        if text[at] >= 0xC0:
            code, _ = _decode(text, at)
            if not known[code]:
                known[code] = True
                found.append(code)
    return found


@njit(cache=True, nogil=True)
def _scan(
    text: NDArray[np.uint8],
    text_starts: NDArray[np.int64],
    table: tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint8]],
    token_starts: NDArray[np.int64],
    tokens: NDArray[np.uint32],
    spans: NDArray[np.uint32],
    cases: NDArray[np.uint8],
    term_bytes: NDArray[np.uint8],
    term_starts: NDArray[np.uint32],
    hashes: NDArray[np.uint64],
) -> int:
    """Fill the output arrays and return the number of terms, or -1 if an array was too small.

    A token is built at the end of `term_bytes`, and stays there only if it is a new term.
    """
    ascii_folds, entries, folds = table
    slots = np.zeros(2 * len(hashes), np.uint32)  # open addressing: a term's number plus one
    mask = np.uint64(len(slots) - 1)
    count = terms = 0
    head = tail = 0  # the token so far is term_bytes[head:tail]
    digest, begin, case = _HASH_SEED, 0, 0
    for number in range(len(text_starts) - 1):
        at, stop = text_starts[number], text_starts[number + 1]
        while at < stop:
            if (
                tail + stop - at + 64 > len(term_bytes)
                or count + 32 > len(tokens)
                or terms + 32 > len(hashes)
            ):
                return -1
            if tail == head:
                begin = at
            while ascii_folds[text[np.uint64(at)]] > _SPACE:  # the common case, without the table's ranges
                byte = ascii_folds[text[np.uint64(at)]]
                term_bytes[np.uint64(tail)] = byte
                digest = (digest ^ np.uint64(byte)) * _HASH_PRIME
                at, tail = at + 1, tail + 1
            code, size = _decode(text, at)
            reach = at
            for fold in range(entries[code, 0], entries[code, 1]):
                if folds[fold] != _SPACE:
                    term_bytes[tail] = folds[fold]
                    digest = (digest ^ np.uint64(folds[fold])) * _HASH_PRIME
                    tail, reach = tail + 1, at + size
                elif tail > head:
                    slot = ((digest * _SPREAD) >> np.uint64(32)) & mask
                    while slots[slot]:
                        term = slots[slot] - 1
                        if hashes[term] == digest:
                            start, same = np.int64(term_starts[term]), 0
                            while same < tail - head and term_bytes[start + same] == term_bytes[head + same]:
                                same += 1
                            if same == tail - head and term_bytes[start + same] == _SPACE:
                                break
                        slot = (slot + np.uint64(1)) & mask
                    if not slots[slot]:
                        term_bytes[tail], hashes[terms] = _SPACE, digest
                        terms, head = terms + 1, tail + 1
                        slots[slot], term_starts[terms] = terms, head
                    tokens[count] = slots[slot] - 1
                    if len(cases):
                        case = entries[_decode(text, begin)[0], 2]
                        spans[count, 0], spans[count, 1], cases[count] = begin, reach, case
                    count, tail, digest, begin = count + 1, head, _HASH_SEED, at
            at += size
        token_starts[number + 1] = count
    return terms
