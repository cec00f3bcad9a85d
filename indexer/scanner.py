"""The tokenizer of `indexer.analysis`, applied to megabytes at once."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.analysis import fold_character
from indexer.compiled import ZERO, kernel, step

_SPACE = 32
_HASH_SEED = np.uint64(0xCBF29CE484222325)  # 64-bit FNV-1a
_HASH_PRIME = np.uint64(0x100000001B3)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
_BASE = np.uint64(257)
_EXACT_BYTES = 7  # a term up to this long is told from all others by its bytes read as a number in `_BASE`

_OUT_OF_ROOM, _OUT_OF_TERMS = -1, -2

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
        self.known = np.zeros(0x110000, np.bool_)  # beyond ASCII
        self.entries = np.zeros((0x110000, 3), np.uint32)  # by code point: start and end in `folds`, case
        self.folds = np.zeros(0, np.uint8)
        self._lock = threading.Lock()
        self._add(range(128))
        self.ascii = np.array([ord(fold_character(chr(code))) for code in range(128)] + [0] * 128, np.uint8)

    def cover(self, text: NDArray[np.uint8]) -> None:
        with self._lock:
            codes = np.empty(min(len(text), len(self.known)), np.int32)
            if count := _unknown_characters(text, self.known, codes):
                self._add(codes[:count].tolist())

    def _add(self, codes: Sequence[int]) -> None:
        folds = bytearray(self.folds.tobytes())
        for code in codes:
            character, start = chr(code), len(folds)
            folds += fold_character(character).encode()
            case = LOWER if character.islower() else UPPER if character.isupper() else UNCASED
            self.entries[code] = start, len(folds), case
        self.folds = np.frombuffer(folds, np.uint8)


_TABLE = _FoldTable()


def scan(texts: Sequence[bytes], *, spans: bool = False) -> Scan:
    """Tokenize texts of valid UTF-8, under 4 GB in all. With `spans`, also note where each token stands."""
    text = np.frombuffer(b"\n".join([*texts, b""]), np.uint8)
    text_starts = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1, out=text_starts[1:])
    _TABLE.cover(text)
    token_starts = np.zeros(len(texts) + 1, np.int64)
    # Room that is never written to costs no memory. Web text has a new term every 160 bytes or so.
    room, term_bits = len(text) + 64, (len(text) // 160 + 1024).bit_length()
    while True:
        tokens = np.empty(room, np.uint32)
        where = np.empty((room if spans else 0, 2), np.uint32)
        cases = np.empty(len(where), np.uint8)
        term_bytes = np.empty(2 * room, np.uint8)
        term_starts = np.zeros((1 << term_bits) + 1, np.uint32)
        hashes = np.empty(1 << term_bits, np.uint64)
        slots = np.zeros((2 << term_bits, 2), np.uint64)
        table, dictionary = (_TABLE.ascii, _TABLE.entries, _TABLE.folds), (term_bytes, term_starts, hashes)
        terms = _scan(text, text_starts, table, slots, dictionary, token_starts, tokens, where, cases)
        if terms >= 0:
            break
        room, term_bits = room * (1 + (terms == _OUT_OF_ROOM)), term_bits + (terms == _OUT_OF_TERMS)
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


@step
def _decode(text: NDArray[np.uint8], at: int) -> tuple[int, int]:
    """The code point at a byte, and its length in bytes."""
    code = np.int64(text[at])
    size = 1 if code < 0x80 else 2 if code < 0xE0 else 3 if code < 0xF0 else 4
    if size > 1:
        code &= 0xFF >> (size + 1)
        for offset in range(1, size):
            code = (code << 6) | (text[at + offset] & 0x3F)
    return code, size  # type: ignore[return-value]


@kernel
def _unknown_characters(text: NDArray[np.uint8], known: NDArray[np.bool_], codes: NDArray[np.int32]) -> int:
    """List the characters that are not yet known, mark them as known, and return their number."""
    count = 0
    for start in range(0, len(text), 64):
        stop, bits = start + 64 if start + 64 < len(text) else len(text), 0
        for at in range(start, stop):
            bits |= text[np.uint64(at)]
        for at in range(start, stop if bits >= 0x80 else start):
            if text[at] >= 0xC0:
                code, _ = _decode(text, at)
                if not known[code]:
                    known[code], codes[count], count = True, code, count + 1
    return count


@step
def _term_of(
    slots: NDArray[np.uint64],
    dictionary: tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint64]],
    terms: int,
    key: np.uint64,
    length: int,
) -> int:
    """The number of the token that stands after the last of `terms` terms. If it is new, it joins them.

    `slots` is a table with open addressing. A slot holds a term's key, then its length and number.
    """
    term_bytes, term_starts, hashes = dictionary
    head, mask = np.int64(term_starts[np.uint64(terms)]), np.uint64(len(slots) - 1)
    slot = ((key * _SPREAD) >> np.uint64(32)) & mask
    while slots[slot, 1]:
        if slots[slot, 0] == key and np.int64(slots[slot, 1]) >> 32 == length:
            term = np.int64(slots[slot, 1]) & 0xFFFFFFFF
            if length <= _EXACT_BYTES:
                return term  # type: ignore[return-value]
            start, differs = np.int64(term_starts[np.uint64(term)]), 0
            for offset in range(length):
                differs |= term_bytes[np.uint64(start + offset)] ^ term_bytes[np.uint64(head + offset)]
            if not differs:
                return term  # type: ignore[return-value]
        slot = (slot + np.uint64(1)) & mask
    digest = _HASH_SEED
    for offset in range(length):
        digest = (digest ^ np.uint64(term_bytes[head + offset])) * _HASH_PRIME
    slots[slot, 0], slots[slot, 1] = key, length << 32 | terms
    term_bytes[head + length], term_starts[terms + 1], hashes[terms] = _SPACE, head + length + 1, digest
    return terms


@kernel
def _scan(
    text: NDArray[np.uint8],
    text_starts: NDArray[np.int64],
    table: tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint8]],
    slots: NDArray[np.uint64],
    dictionary: tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint64]],
    token_starts: NDArray[np.int64],
    tokens: NDArray[np.uint32],
    spans: NDArray[np.uint32],
    cases: NDArray[np.uint8],
) -> int:
    """Fill the output arrays and return the number of terms, or say which array was too small.

    A token is built at the end of `term_bytes`, and stays there only if it is a new term.
    """
    ascii_folds, entries, folds = table
    term_bytes, _, hashes = dictionary
    count = terms = begin = head = tail = ZERO  # the token so far is term_bytes[head:tail]
    key = np.uint64(0)
    for number in range(len(text_starts) - 1):
        at, stop = text_starts[number], text_starts[number + 1]
        while at < stop:
            if tail + stop - at + 64 > len(term_bytes) or count + 32 > len(tokens):
                return _OUT_OF_ROOM
            if terms + 32 > len(hashes):
                return _OUT_OF_TERMS
            if tail == head:
                begin = at
            while ascii_folds[text[np.uint64(at)]] > _SPACE:  # the common case, without the table's ranges
                byte = ascii_folds[text[np.uint64(at)]]
                term_bytes[np.uint64(tail)] = byte
                key, at, tail = key * _BASE + np.uint64(byte), at + 1, tail + 1
            code, size = (_SPACE, 1) if text[np.uint64(at)] < 0x80 else _decode(text, at)
            reach = at
            for fold in range(entries[np.uint64(code), 0], entries[np.uint64(code), 1]):
                if folds[fold] != _SPACE:
                    term_bytes[tail] = folds[fold]
                    key, tail, reach = key * _BASE + np.uint64(folds[fold]), tail + 1, at + size
                elif tail > head:
                    tokens[np.uint64(count)] = term = _term_of(slots, dictionary, terms, key, tail - head)
                    if term == terms:
                        terms, head = terms + 1, tail + 1
                    if len(cases):
                        spans[count, 0], spans[count, 1] = begin, reach
                        cases[count] = entries[_decode(text, begin)[0], 2]
                    count, tail, key, begin = count + 1, head, np.uint64(0), at
            at += size
        token_starts[number + 1] = count
    return terms
