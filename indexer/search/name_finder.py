"""Where texts name any of a list of names, in time that does not depend on the length of the list.

A name is kept as one hash of its tokens and the kinds of gap between them. The same rule classes the gaps
in a page, so "Yang Liu, Wei Wang" never reads as "Liu Wei".
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from indexer.compiled import kernel, step
from indexer.scanner import LOWER, UNCASED, UPPER, Scan, scan, term_hash
from indexer.search.name_order import SUFFIXES

Hashes = NDArray[np.uint64]
Bytes = NDArray[np.uint8]

MAX_NAME_TOKENS = 100

_JOINED, _COMMA, _OTHER, _BLOCK = range(4)
_MIX = np.uint64(0x9E3779B97F4A7C15)
_WHOLE = np.uint64(0x5555555555555555)  # sets a whole name's bit in the sieve apart from a beginning's
_SUFFIX_HASHES = tuple(map(term_hash, SUFFIXES))


class NameFinder(NamedTuple):
    forms: Hashes  # sorted and distinct
    sieve: Bytes  # a bit for each form, and for each beginning of one; most text stops at the first bit

    @classmethod
    def of(cls, names: Sequence[str], shorter_forms: bool = False) -> tuple[Self, NDArray[np.int64]]:
        """A finder for names as they are written, and each name's place in its `forms`."""
        scanned = scan([name.replace("\n", " ").encode(errors="replace") for name in names], spans=True)
        initials = scan([term.decode()[0].encode() for term in scanned.terms()] if shorter_forms else [])
        entries = (len(scanned.tokens) + len(names)) * (4 if shorter_forms else 1)
        sieve = np.zeros(1 << (entries + 1024).bit_length(), np.uint8)
        hashes = np.zeros((len(names), 13 if shorter_forms else 1), np.uint64)
        _hash_names(
            scanned.token_starts,
            scanned.term_hashes[scanned.tokens],
            _gaps(scanned),
            scanned.cases,
            initials.term_hashes[initials.tokens][scanned.tokens]
            if shorter_forms
            else np.zeros(0, np.uint64),
            hashes,
            sieve,
        )
        forms = np.sort(hashes[hashes > 0])
        forms = np.concatenate([np.zeros(1, np.uint64), forms[np.diff(forms, prepend=np.uint64(0)) > 0]])
        forms.flags.writeable = sieve.flags.writeable = False  # as in a file, so one compiled form serves
        return cls(forms, sieve), np.searchsorted(forms, hashes[:, 0])  # form 0 is the name without a word

    def find(self, scanned: Scan) -> NDArray[np.int64]:
        """A row for each mention: its form, its text, and its first and last-plus-one characters there."""
        tokens = scanned.token_starts, scanned.term_hashes[scanned.tokens], _gaps(scanned), scanned.cases
        lengths, forms = np.zeros(len(scanned.tokens), np.uint8), np.empty(len(scanned.tokens), np.int32)
        _longest_at(*tokens, scanned.spans, self.forms, self.sieve, lengths, forms)
        found = np.empty((np.count_nonzero(lengths), 4), np.int64)
        text = scanned.text, scanned.text_starts, scanned.token_starts, scanned.spans
        return found[: _choose(*text, lengths, forms, found)]

    def mentioned_in(self, scanned: Scan) -> NDArray[np.bool_]:
        return np.bincount(self.find(scanned)[:, 1], minlength=len(scanned.text_starts) - 1) > 0


def _gaps(scanned: Scan) -> Bytes:
    """What stands before each token."""
    gaps = np.full(len(scanned.tokens), _BLOCK, np.uint8)
    _class_gaps(
        scanned.text, scanned.spans, np.isin(scanned.term_hashes, _SUFFIX_HASHES), scanned.tokens, gaps
    )
    return gaps


@kernel
def _class_gaps(
    text: Bytes,
    spans: NDArray[np.uint32],
    suffixes: NDArray[np.bool_],
    tokens: NDArray[np.uint32],
    gaps: Bytes,
) -> None:
    """Spaces join, and so do a hyphen or apostrophe between letters and the period of an initial."""
    for token in range(1, len(gaps)):
        at, end = np.int64(spans[token - 1, 1]), np.int64(spans[token, 0])
        if at < end and text[at] == ord(".") and at - spans[token - 1, 0] <= 2:
            at += 1
        gap, start = _JOINED, at
        while at < end:
            size = 1 if text[at] < 0x80 else 2 if text[at] < 0xE0 else 3 if text[at] < 0xF0 else 4
            mark = 0  # the character's bytes, as one number
            for offset in range(size):
                mark = mark << 8 | text[at + offset]
            if mark == ord("\n"):
                gap = _BLOCK
            elif mark == ord(","):
                gap = max(gap, _JOINED if suffixes[tokens[token]] else _COMMA)
            elif not (
                mark in (0x20, 0xC2A0, 0xE280AF, 0xE38080)  # spaces
                or 0xE28080 <= mark <= 0xE2808B
                or mark in (0x27, 0x60, 0xC2B4, 0xE28098, 0xE28099, 0xCABB, 0xCABC)  # apostrophes
                or (mark in (0x2D, 0xE28090, 0xE28091, 0xC2B7, 0xE383BB) and at == start)  # hyphens, dots
            ):
                gap = max(gap, _OTHER)
            at += size
        gaps[token] = gap


@step
def _extend(digest: np.uint64, word: np.uint64, gap: int) -> np.uint64:
    digest = (digest ^ word ^ np.uint64(gap != _JOINED)) * _MIX
    return digest ^ (digest >> np.uint64(29))


@step
def _sifted(sieve: Bytes, digest: np.uint64) -> bool:
    bits = sieve[(digest >> np.uint64(3)) & np.uint64(len(sieve) - 1)]
    return bits >> np.int64(digest & np.uint64(7)) & 1 != 0


@step
def _admit(sieve: Bytes, digest: np.uint64) -> None:
    sieve[(digest >> np.uint64(3)) & np.uint64(len(sieve) - 1)] |= 1 << np.int64(digest & np.uint64(7))


@kernel
def _hash_names(
    starts: NDArray[np.int64],
    words: Hashes,
    gaps: Bytes,
    cases: Bytes,
    initials: Hashes,
    hashes: Hashes,
    sieve: Bytes,
) -> None:
    """Hash each name as written and, if `hashes` has room, in its shorter forms.

    Those keep the last one, two or three words. The first word is whole or an initial, and the words
    between are initials or left out.
    """
    for name in range(len(starts) - 1):
        first, end = starts[name], starts[name + 1]
        if end == first or end - first > MAX_NAME_TOKENS:
            continue
        for form in range(hashes.shape[1]):
            if form == 1 and end - first > 2 and words[end - 1] in _SUFFIX_HASHES:
                end -= 1
            surname = end - 1 - (form - 1) // 4 if form else first
            if form and (surname <= first or cases[first] == UNCASED):
                break
            digest = np.uint64(0)
            for token in range(first, end):
                word = words[token]
                if first < token < surname and form & 1:
                    continue
                if token < surname and (token > first or form & 2):
                    word = initials[token]
                digest = _extend(digest, word, gaps[token] if token > surname else _JOINED)
                _admit(sieve, digest)
            _admit(sieve, digest ^ _WHOLE)
            hashes[name, form] = digest


@step
def _form_of(forms: Hashes, sieve: Bytes, digest: np.uint64) -> int:
    """The name with this hash, or 0."""
    low, high = 0, len(forms) if _sifted(sieve, digest ^ _WHOLE) else 0
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if forms[middle] <= digest else (low, middle)
    return low if forms[low] == digest else 0


@kernel
def _longest_at(
    starts: NDArray[np.int64],
    words: Hashes,
    gaps: Bytes,
    cases: Bytes,
    spans: NDArray[np.uint32],
    forms: Hashes,
    sieve: Bytes,
    lengths: Bytes,
    found: NDArray[np.int32],
) -> None:
    """For each token, the longest name that starts at it, in either order, and its length in tokens."""
    for first in range(starts[-1]):
        initial_first = spans[first, 1] - spans[first, 0] == 1
        inverted = gaps[first] == _COMMA and cases[first] == UPPER and cases[first - 1] == UPPER
        digest = np.uint64(0)
        for last in range(first, min(first + MAX_NAME_TOKENS, starts[-1])):
            if last > first and gaps[last] == _BLOCK:
                break
            digest = _extend(digest, words[last], gaps[last] if last > first else _JOINED)
            if not _sifted(sieve, digest):
                break
            in_prose = initial_first and (cases[first] == LOWER or cases[last] == LOWER)  # "a hall"
            form = _form_of(forms, sieve, digest)
            if form and not in_prose:
                lengths[first], found[first] = last - first + 1, form
            if not inverted:
                continue
            # "Surname, Given" counts only where neither side runs on into another capitalised word.
            runs_on = last + 1 < starts[-1] and gaps[last + 1] == _JOINED and cases[last + 1] == UPPER
            if runs_on and spans[last, 1] - spans[last, 0] > 1:
                continue
            for surname in range(first - 1, max(first - 5, -1), -1):
                if gaps[surname] != _JOINED or cases[surname - 1] != UPPER:
                    whole = digest
                    for token in range(surname, first):
                        whole = _extend(whole, words[token], _JOINED)
                    form = _form_of(forms, sieve, whole)
                    if form and last - surname + 1 > lengths[surname]:
                        lengths[surname], found[surname] = last - surname + 1, form
                if gaps[surname] != _JOINED:
                    break


@kernel
def _choose(
    text: Bytes,
    text_starts: NDArray[np.int64],
    token_starts: NDArray[np.int64],
    spans: NDArray[np.uint32],
    lengths: Bytes,
    forms: NDArray[np.int32],
    found: NDArray[np.int64],
) -> int:
    """Take names from the left, except one that a longer name overlaps. Returns how many were taken."""
    size = 0
    for number in range(len(text_starts) - 1):
        token, byte, character = token_starts[number], text_starts[number], 0
        while token < token_starts[number + 1]:
            length = np.int64(lengths[token])
            for other in range(token + 1, token + length):
                if lengths[other] > lengths[token]:
                    length = np.int64(0)
            if length:
                found[size, 0], found[size, 1] = forms[token], number
                for side in range(2):
                    while byte < spans[token + side * (length - 1), side]:
                        byte, character = byte + 1, character + (text[byte] & 0xC0 != 0x80)
                    found[size, 2 + side] = character
                size += 1
            token += max(length, 1)
    return size
