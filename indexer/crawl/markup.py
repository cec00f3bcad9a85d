"""One pass over HTML before the parser sees it, so that its plain `text()` is right and its cost bounded.

- A form feed goes before each block tag, and replaces each line feed in `<pre>`. To the parser it is
  white space, so it stays in place even inside tables; in the text it marks where a block ends.
- Scripts, styles and other content that is never shown are left out.
- Formatting tags such as `<b>` and `<font>` are left out. They carry no text, and the parser reopens
  every unclosed one in each later block, which is quadratic.
- Elements nested deeper than `MAX_DEPTH` lose their tags and keep their text.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

BLOCK_BREAK = 12
MAX_DEPTH = 512

_BLOCK, _DROPPED, _HIDDEN, _RAW, _FLAT, _PRE = 1, 2, 4, 8, 16, 32
_TAGS = {
    _BLOCK: """address article aside blockquote br button caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr iframe img input label
        legend li listing main menu nav noframes ol optgroup option p pre rt section select summary svg
        table tbody td text textarea tfoot th thead title tr ul xmp""",
    # Without `frameset` and `noframes`, the parser reads a frame page's fallback as its body.
    _DROPPED: "b big code em font frameset i nobr noframes s small span strike strong tt u",
    _HIDDEN: "iframe noembed script style",
    _RAW: "iframe noembed script style textarea title xmp",  # what they hold is not markup
    # Void elements, and those that the next one closes: left open, they add no depth.
    _FLAT: """a area base body br col dd dt embed frame head hr html img input li link meta option p param
        source tbody td tfoot th thead tr track wbr""",
    _PRE: "listing pre",
}
_LESS, _GREATER, _SLASH, _EQUALS, _BANG, _DASH, _SPACE, _LINE_FEED = b"<>/=!- \n"
_QUOTES = tuple(b"\"'")
_LOWER_CASE = 32


def _tag_table() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Sorted tag keys, as `_read_name` makes them, and each tag's kinds."""
    kinds: dict[int, int] = {}
    for kind, names in _TAGS.items():
        for name in names.split():
            key = sum((ord(letter) & 63) << (6 * place) for place, letter in enumerate(name))
            kinds[key] = kinds.get(key, 0) | kind
    keys = sorted(kinds)
    return np.array([*keys, np.iinfo(np.int64).max]), np.array([*(kinds[key] for key in keys), 0])


_KEYS, _KINDS = _tag_table()


def mark_blocks(html: bytes) -> bytes:
    return _mark_blocks(np.frombuffer(html, np.uint8), _KEYS, _KINDS).tobytes()


@njit(cache=True, inline="always")
def _read_name(html: NDArray[np.uint8], at: int) -> tuple[int, int]:
    """A key for the tag name that starts here, from its first ten letters in any case, and its end."""
    key = shift = 0
    while at < len(html) and html[at] > _SPACE and html[at] != _GREATER and html[at] != _SLASH:
        if shift < 60:
            key |= ((html[at] | _LOWER_CASE) & 63) << shift
        at, shift = at + 1, shift + 6
    return key, at


@njit(cache=True, inline="always")
def _tag_end(html: NDArray[np.uint8], at: int) -> int:
    """Just past the tag's `>`. One in a quoted value does not count."""
    after_equals = False
    while at < len(html) and html[at] != _GREATER:
        byte = html[at]
        at += 1
        if after_equals and byte in _QUOTES:
            while at < len(html) and html[at] != byte:
                at += 1
            at += 1
        after_equals = byte == _EQUALS or (after_equals and byte <= _SPACE)
    return min(at + 1, len(html))


@njit(cache=True, inline="always")
def _comment_end(html: NDArray[np.uint8], at: int) -> int:
    at += 4
    while at < len(html):
        at += 1
        if html[at - 1] == _GREATER and html[at - 3] == _DASH and html[at - 2] in (_DASH, _BANG):
            break
    return at


@njit(cache=True, inline="always")
def _raw_end(html: NDArray[np.uint8], at: int, key: int) -> int:
    """Just past the end tag of the raw-text element with this key."""
    while at + 1 < len(html):
        if html[at] == _LESS and html[at + 1] == _SLASH:
            found, at = _read_name(html, at + 2)
            if found == key:
                return _tag_end(html, at)
        else:
            at += 1
    return len(html)


@njit(cache=True, nogil=True)
def _mark_blocks(
    html: NDArray[np.uint8], keys: NDArray[np.int64], kinds: NDArray[np.int64]
) -> NDArray[np.uint8]:
    marked = np.empty(2 * len(html) + 1, np.uint8)
    unclosed = np.zeros(251, np.int64)  # by tag; tags that share a slot only make the depth less exact
    at = size = depth = in_pre = 0
    while at < len(html):
        while at < len(html) and html[np.uint64(at)] != _LESS:
            byte = html[np.uint64(at)]
            if byte < _SPACE:
                byte = BLOCK_BREAK if in_pre and byte == _LINE_FEED else _SPACE
            marked[np.uint64(size)] = byte
            at, size = at + 1, size + 1
        end, kind = min(at + 1, len(html)), 0
        closing = at + 2 < len(html) and html[at + 1] == _SLASH
        if at + 3 < len(html) and html[at + 1] == _BANG and html[at + 2] == html[at + 3] == _DASH:
            end, kind = _comment_end(html, at), _DROPPED
        elif at + 2 < len(html) and ord("a") <= html[at + 1 + closing] | _LOWER_CASE <= ord("z"):
            key, end = _read_name(html, at + 1 + closing)
            end = _tag_end(html, end)
            row = np.searchsorted(keys, key)
            kind = kinds[row] if keys[row] == key else 0
            empty = html[end - 2] == _SLASH
            if kind & _RAW:
                if empty:  # XHTML's <script/>, which to an HTML parser swallows the rest of the page
                    kind |= _DROPPED
                elif not closing:
                    end = _raw_end(html, end, key)
            elif not kind & (_FLAT | _DROPPED):
                slot = key % len(unclosed)
                if closing and unclosed[slot]:
                    unclosed[slot], depth = unclosed[slot] - 1, depth - 1
                elif not closing and depth >= MAX_DEPTH:
                    kind |= _DROPPED
                elif not closing:
                    unclosed[slot], depth = unclosed[slot] + 1, depth + 1
            if kind & _PRE:
                in_pre = max(0, in_pre - 1) if closing else in_pre + 1
        if kind & _BLOCK:
            marked[size] = BLOCK_BREAK
            size += 1
        if not kind & (_DROPPED | _HIDDEN):
            for offset in range(end - at):
                marked[np.uint64(size + offset)] = html[np.uint64(at + offset)]
            size += end - at
        at = end
    return marked[:size]
