"""The inner loops of search, compiled. `indexer.search.matching` says what each is for.

A page is named here by its slot, which sorts by segment and then by place in the segment.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import make_array, populate_array
from numpy.typing import NDArray

from indexer.compiled import checked_kernel, checked_step, kernel, step
from indexer.store.segment import MAX_PAGES, NARROW_TOKENS, PAGE_BITS

B, K1 = 0.75, 1.2  # Whoosh's BM25
FILTER_SCORE = 1.0  # what Whoosh adds for a NOT or a `site:` that holds


class Postings(NamedTuple):
    """The arrays of one segment that search reads."""

    term_bytes: NDArray[np.uint8]
    term_starts: NDArray[np.uint32]
    posting_starts: NDArray[np.uint32]  # by term
    postings: NDArray[np.uint16]  # stored pages, by term then page
    position_starts: NDArray[np.uint32]  # by posting
    positions: NDArray[np.uint16]
    lengths: NDArray[np.uint32]  # by stored page
    numbers: NDArray[np.int32]  # by stored page: its page number, or -1


Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
# By segment, then by field of `Postings`: the array's address and length. Whoever makes the table keeps
# the arrays alive. Numba's own lists of arrays take seconds to compile and cost more than a short search.
Segments = NDArray[np.int64]

TYPES = Postings(*map(np.dtype, ["u1", "u4", "u4", "u2", "u4", "u2", "u4", "i4"]))  # type: ignore[arg-type]


def _array_at(typing: Any, address: Any, length: Any, element: Any) -> Any:
    """`numba.carray` at an address, for code without reference counts."""
    kind = types.Array(element.instance_type, 1, "C", readonly=True)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, size = make_array(kind)(context, builder), kind.dtype.bitwidth // 8
        data = builder.inttoptr(arguments[0], array.data.type)
        populate_array(array, data, [arguments[1]], [context.get_constant(types.intp, size)], size, None)
        return array._getvalue()

    return kind(address, length, element), emit


_array: Any = intrinsic(_array_at)


@step
def _open(segments: Segments, number: int) -> Postings:
    at = segments[number]
    return Postings(
        _array(at[0, 0], at[0, 1], np.uint8),
        _array(at[1, 0], at[1, 1], np.uint32),
        _array(at[2, 0], at[2, 1], np.uint32),
        _array(at[3, 0], at[3, 1], np.uint16),
        _array(at[4, 0], at[4, 1], np.uint32),
        _array(at[5, 0], at[5, 1], np.uint16),
        _array(at[6, 0], at[6, 1], np.uint32),
        _array(at[7, 0], at[7, 1], np.int32),
    )


@checked_kernel
def look_up(
    segments: Segments,
    all_live: NDArray[np.bool_],
    words: NDArray[np.uint8],
    terms: NDArray[np.int32],
    pages: Ints,
) -> None:
    """For each space-terminated word, find its term in each segment, or -1, and count its live pages."""
    for number in range(len(segments)):
        segment = _open(segments, number)
        data, starts = segment.term_bytes, segment.term_starts
        end = -1
        for word in range(len(pages)):
            start = end = end + 1
            while words[end] != 32:
                end += 1
            low, high, term = 0, len(starts) - 1, -1
            while low < high and term < 0:
                middle = (low + high) >> 1
                at, stop, own = np.int64(starts[middle]), np.int64(starts[middle + 1]), start
                while at < stop and own < end and data[at] == words[own]:
                    at, own = at + 1, own + 1
                if at == stop and own == end:
                    term = middle
                elif at == stop or (own < end and data[at] < words[own]):
                    low = middle + 1
                else:
                    high = middle
            terms[word, number] = term
            if term >= 0:
                first, last = segment.posting_starts[term], segment.posting_starts[term + 1]
                pages[word] += np.int64(last) - np.int64(first)
                if not all_live[number]:
                    for posting in range(first, last):
                        pages[word] -= segment.numbers[segment.postings[posting]] < 0


@checked_kernel
def list_pages(segments: Segments, terms: NDArray[np.int32], words: Ints, starts: Ints, slots: Ints) -> None:
    """Write each word's live pages, in a row of its own. The word -1 has none."""
    size = 0
    for row, word in enumerate(words):
        for number in range(len(segments) if word >= 0 else 0):
            term = terms[word, number]
            if term >= 0:
                segment = _open(segments, number)
                for posting in range(segment.posting_starts[term], segment.posting_starts[term + 1]):
                    if segment.numbers[segment.postings[posting]] >= 0:
                        slots[size] = (number << PAGE_BITS) | segment.postings[posting]
                        size += 1
        starts[row + 1] = size


@step
def _seek(values: NDArray[Any], at: int, end: int, wanted: int) -> int:
    """The first place from `at` on with a value of at least `wanted`. Values are distinct and ascending.

    So the place is no further away than the value is, and the halving has no branch to mispredict.
    """
    if at >= end or values[np.uint64(at)] >= wanted:
        return at
    span = wanted - values[np.uint64(at)]
    span = span if span < end - at else end - at
    while span > 1:
        half = span >> 1
        at += half * (values[np.uint64(at + half)] < wanted)
        span -= half
    return at + 1


@checked_step
def _adjacent(positions: NDArray[np.uint16], starts: Ints, ends: Ints, words: int, wide: int) -> bool:
    """Whether the words, whose positions in a page lie from `starts` to `ends`, ever follow each other."""
    origin = agreed = word = 0
    while agreed < words:
        at, position = starts[word], -1
        while position < origin + word:
            if at == ends[word]:
                return False
            position = positions[at] | (positions[at + wide] << 16) * wide
            starts[word], at = at, at + 1 + wide
        agreed = agreed + 1 if position == origin + word else 1
        origin, word = position - word, word + 1 if word + 1 < words else 0
    return True


@checked_kernel
def narrow(
    segments: Segments,
    phrases: tuple[Ints, Ints, NDArray[np.int32], Floats],
    matches: tuple[Ints, Ints, Floats],
    rows: Ints,
    wanted: Ints,
    exclude: bool,
    average_length: float,
    scratch: Ints,
    narrowed: tuple[Ints, Ints, Floats],
) -> None:
    """Row i of `narrowed` gets the pages of row `rows[i]` that hold phrase `wanted[i]`, or that do not.

    Scores grow by BM25, or by tf-idf if `average_length` is 0. A phrase of no words changes nothing.
    """
    phrase_starts, phrase_words, terms, idf = phrases
    starts, slots, scores = matches
    new_starts, new_slots, new_scores = narrowed
    cursors, limits, firsts, lasts = scratch[0], scratch[1], scratch[2], scratch[3]  # each by word
    size = 0
    for pair in range(len(rows)):
        at, end = starts[rows[pair]], starts[rows[pair] + 1]
        head = phrase_starts[wanted[pair]]
        words = phrase_starts[wanted[pair] + 1] - head
        while at < end:
            number = slots[at] >> PAGE_BITS
            stop = _seek(slots, at, end, (number + 1) << PAGE_BITS)
            segment = _open(segments, number)
            postings, position_starts = segment.postings, segment.position_starts
            for word in range(words):
                term = terms[phrase_words[head + word], number]
                cursors[word] = segment.posting_starts[term] if term >= 0 else 0
                limits[word] = segment.posting_starts[term + 1] if term >= 0 else 0
                if limits[word] > len(postings):
                    raise IndexError("postings end past their array")
            while at < stop:
                page = following = slots[at] & MAX_PAGES
                word = 0
                while word < words and following == page:
                    cursors[word] = posting = _seek(postings, cursors[word], limits[word], page)
                    following = postings[posting] if posting < limits[word] else MAX_PAGES
                    word += 1
                found, score = following == page, 0.0
                if found:
                    length = segment.lengths[page]
                    wide = int(length > NARROW_TOKENS)
                    damping = K1 * (1 - B + B * length / average_length) if average_length else 0.0
                    for word in range(words):
                        firsts[word] = position_starts[cursors[word]]
                        lasts[word] = position_starts[cursors[word] + 1]
                        count = (lasts[word] - firsts[word]) >> wide
                        weight = count * (K1 + 1) / (count + damping) if average_length else count
                        score += idf[phrase_words[head + word]] * weight
                    found = words < 2 or _adjacent(segment.positions, firsts, lasts, words, wide)
                if found != exclude or not words:
                    new_slots[size] = slots[at]
                    new_scores[size] = scores[at] + (score if found else FILTER_SCORE)
                    size += 1
                if exclude or following == page:
                    at += 1
                else:
                    at = _seek(slots, at + 1, stop, (number << PAGE_BITS) + following)
        new_starts[pair + 1] = size


@kernel
def unite(
    left: tuple[Ints, Ints, Floats],
    left_rows: Ints,
    right: tuple[Ints, Ints, Floats],
    right_rows: Ints,
    united: tuple[Ints, Ints, Floats],
) -> None:
    """Row i of `united` gets the pages of `left_rows[i]` and `right_rows[i]`, with their scores added."""
    left_starts, left_slots, left_scores = left
    right_starts, right_slots, right_scores = right
    starts, slots, scores = united
    size, past_all = 0, 1 << 62
    for pair in range(len(left_rows)):
        one, one_end = left_starts[left_rows[pair]], left_starts[left_rows[pair] + 1]
        other, other_end = right_starts[right_rows[pair]], right_starts[right_rows[pair] + 1]
        while one < one_end or other < other_end:
            one_slot = left_slots[one] if one < one_end else past_all
            other_slot = right_slots[other] if other < other_end else past_all
            slots[size], scores[size] = one_slot if one_slot < other_slot else other_slot, 0.0
            if one_slot <= other_slot:
                scores[size] += left_scores[one]
                one += 1
            if other_slot <= one_slot:
                scores[size] += right_scores[other]
                other += 1
            size += 1
        starts[pair + 1] = size


@checked_kernel
def best(
    numbers: NDArray[np.int32],
    segment_starts: Ints,
    matches: tuple[Ints, Ints, Floats],
    top_pages: NDArray[np.int32],
    top_scores: Floats,
) -> None:
    """Keep each row's best pages in order, by insertion: quick for the few dozen that a search asks for."""
    starts, slots, scores = matches
    k = top_pages.shape[1]
    for row in range(len(starts) - 1):
        size = 0
        for at in range(starts[row], starts[row + 1]):
            score, place = scores[at], size
            if size == k and score < top_scores[row, k - 1]:
                continue
            page = numbers[segment_starts[slots[at] >> PAGE_BITS] + (slots[at] & MAX_PAGES)]
            while place and (
                score > top_scores[row, place - 1]
                or (score == top_scores[row, place - 1] and page < top_pages[row, place - 1])
            ):
                if place < k:
                    top_pages[row, place] = top_pages[row, place - 1]
                    top_scores[row, place] = top_scores[row, place - 1]
                place -= 1
            if place < k:
                top_pages[row, place], top_scores[row, place] = page, score
            size += size < k
