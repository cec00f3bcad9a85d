"""One pass over HTML before the parser sees it, so that its plain `text()` is right and its cost bounded.

- A form feed stands for each block tag, and for each line feed in `<pre>`. To the parser it is white
  space; in the text it marks where a block ends.
- Scripts, styles and other content that is never shown are left out.
- Only the tags that decide what is title, link or text stay. Building a node for each of the others is
  most of the parser's time, and quadratic where they are unclosed or deeply nested.
"""

import numpy as np
from numpy.typing import NDArray

from indexer.compiled import ZERO, kernel, step

Bytes = NDArray[np.uint8]

BLOCK_BREAK = 12
_MAX_DEPTH = 32  # of drawings and of templates
_MAX_LINK_BYTES = 2048  # the parser takes time quadratic in the number of attributes

_BLOCK, _HIDDEN, _RAW, _TITLE, _SVG, _TEMPLATE, _PRE, _LINK, _RAISED = (1 << bit for bit in range(9))
_TAGS = {
    _BLOCK: """address article aside blockquote br button caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr iframe img input label
        legend li listing main menu nav noframes ol optgroup option p pre rt section select summary svg
        table tbody td text textarea tfoot th thead title tr ul xmp""",
    _HIDDEN: "iframe noembed script style",
    _RAW: "textarea title xmp",  # what they hold is text, whatever it looks like
    _TITLE: "title",
    _SVG: "svg",  # a title in one is not the page's
    _TEMPLATE: "template",  # its text is not shown
    _PRE: "listing pre",
    _LINK: "a",
    _RAISED: "sup",
}
_LESS, _GREATER, _SLASH, _EQUALS, _BANG, _DASH, _SPACE, _LINE_FEED, _QUOTE, _APOSTROPHE = b"<>/=!- \n\"'"
_LOWER_CASE = 32
_SLOTS = 1021
_ESCAPED_LESS, _LINK_END = np.frombuffer(b"&lt;", np.uint8), np.frombuffer(b"</a>", np.uint8)


def _tag_table() -> NDArray[np.int64]:
    """Open addressing: in each used slot a tag's key, as `_read_name` makes it, and its kinds."""
    table = np.zeros((_SLOTS + 64, 2), np.int64)
    for kind, names in _TAGS.items():
        for name in names.split():
            key = sum((ord(letter) & 63) << (6 * place) for place, letter in enumerate(name))
            slot = key % _SLOTS
            while table[slot, 0] not in (0, key):
                slot += 1
            table[slot] = key, table[slot, 1] | kind
    return table


_TABLE = _tag_table()


def mark_blocks(html: bytes) -> bytes:
    marked = np.empty(4 * len(html) + 1, np.uint8)
    return marked[: _mark_blocks(np.frombuffer(html, np.uint8), _TABLE, marked)].tobytes()


@step
def _read_name(html: Bytes, at: int) -> tuple[int, int]:
    """A key for the tag name that starts here, from its first ten letters in any case, and its end."""
    key = shift = 0
    while at < len(html) and html[at] > _SPACE and html[at] != _GREATER and html[at] != _SLASH:
        if shift < 60:
            key |= ((html[at] | _LOWER_CASE) & 63) << shift
        at, shift = at + 1, shift + 6
    return key, at


@step
def _tag_end(html: Bytes, at: int) -> int:
    """Just past the tag's `>`. One in a quoted value does not count."""
    after_equals = False
    while at < len(html) and html[np.uint64(at)] != _GREATER:
        byte = html[np.uint64(at)]
        at += 1
        if after_equals and (byte == _QUOTE or byte == _APOSTROPHE):  # noqa: SIM109
            while at < len(html) and html[np.uint64(at)] != byte:
                at += 1
            at += 1
        after_equals = byte == _EQUALS or (after_equals and byte <= _SPACE)
    return at + 1 if at < len(html) else len(html)


@step
def _comment_end(html: Bytes, at: int) -> int:
    """Just past a comment, or past what the parser takes for one, such as `<!doctype html>`."""
    dashed = at + 3 < len(html) and html[at + 1] == _BANG and html[at + 2] == html[at + 3] == _DASH
    at += 4 if dashed else 2
    while at < len(html):
        at += 1
        if html[at - 1] == _GREATER and (
            not dashed or (html[at - 3] == _DASH and (html[at - 2] == _DASH or html[at - 2] == _BANG))
        ):
            break
    return at


@step
def _raw_end(html: Bytes, at: int, key: int) -> int:
    """Where the end tag of the raw-text element with this key begins."""
    while at + 1 < len(html):
        if html[np.uint64(at)] == _LESS and html[at + 1] == _SLASH:
            found, end = _read_name(html, at + 2)
            if found == key:
                return at
            at = end
        else:
            at += 1
    return len(html)


@step
def _has_host(html: Bytes, start: int, end: int) -> bool:
    while start + 1 < end and not (html[np.uint64(start)] == _SLASH and html[start + 1] == _SLASH):
        start += 1
    return start + 1 < end


@step
def _ends_a_word(before: int, raised: int) -> bool:
    """Whether a superscript is part of its word, as in 1st and McCoy. Any other is a footnote mark."""
    return (ord("0") <= before <= ord("9") or before == ord("M")) and raised >= ord("a")


@step
def _nest(depth: int, closing: bool) -> tuple[int, bool]:
    """The depth after a tag, and whether the tag counts."""
    counts = depth > 0 if closing else depth < _MAX_DEPTH
    return depth - counts if closing else depth + counts, counts


@step
def _copy(source: Bytes, start: int, end: int, marked: Bytes, size: int) -> int:
    for offset in range(end - start):
        marked[np.uint64(size + offset)] = source[np.uint64(start + offset)]
    return size + end - start


@kernel
def _mark_blocks(html: Bytes, table: NDArray[np.int64], marked: Bytes) -> int:
    at = size = raw_until = in_svg = in_template = in_pre = ZERO
    in_footnote_mark = False
    while True:
        while at < len(html) and html[np.uint64(at)] != _LESS:
            byte = html[np.uint64(at)]
            if byte < _SPACE:
                byte = BLOCK_BREAK if in_pre and byte == _LINE_FEED else _SPACE
            marked[np.uint64(size)] = byte
            at, size = at + 1, size + 1
        if at + 2 >= len(html):
            return _copy(html, at, len(html), marked, size)
        closing = html[at + 1] == _SLASH
        named = ord("a") <= html[at + 1 + closing] | _LOWER_CASE <= ord("z")
        if at < raw_until or not (named or closing or html[at + 1] == _BANG or html[at + 1] == ord("?")):
            at, size = at + 1, _copy(_ESCAPED_LESS, ZERO, len(_ESCAPED_LESS), marked, size)
            continue
        if not named:
            at = _comment_end(html, at)
            continue
        key, name_end = _read_name(html, at + 1 + closing)
        end, slot = _tag_end(html, name_end), key % _SLOTS
        while table[slot, 0] and table[slot, 0] != key:
            slot += 1
        kind, keep = table[slot, 1], False
        if kind & _BLOCK:
            marked[size], size = BLOCK_BREAK, size + 1
        if kind & _LINK:
            if end - at <= _MAX_LINK_BYTES and _has_host(html, at, end):
                size = _copy(_LINK_END, ZERO, len(_LINK_END), marked, _copy(html, at, end, marked, size))
        elif html[end - 2] == _SLASH:
            pass  # XHTML's <script/> or <title/>, which to an HTML parser swallows the rest of the page
        elif kind & _HIDDEN and not closing:
            end = _raw_end(html, end, key)
        elif kind & _RAW:
            raw_until, keep = ZERO if closing else _raw_end(html, end, key), kind & _TITLE != 0
        elif kind & _SVG:
            in_svg, keep = _nest(in_svg, closing)
        elif kind & _TEMPLATE:
            in_template, keep = _nest(in_template, closing)
        elif kind & _PRE:
            in_pre, _ = _nest(in_pre, closing)
        elif kind & _RAISED and size and end < len(html):
            parted = in_footnote_mark if closing else not _ends_a_word(marked[size - 1], html[end])
            marked[size], size, in_footnote_mark = _SPACE, size + parted, parted and not closing
        if keep:
            size = _copy(html, at, name_end, marked, size)
            marked[size], size = _GREATER, size + 1
        at = end
