"""BibTeX and BibLaTeX, with LaTeX accents as letters."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import bibtexparser
from bibtexparser import model

from corpora.files import InputFile
from corpora.readers.entries import Entry
from indexer.errors import InputError

NAME_FIELDS = ("author", "editor", "translator")

# A whole line, or the rest of one after a field. A line such as "% of cases}," ends a wrapped abstract.
_COMMENT_LINE = re.compile(
    r"^[ \t]*%(?! [a-z][^{}=\r\n]*\})[^\r\n]*|(?<=[}\"\d],)[ \t]*%[^{}\r\n]*(?=[\r\n])", re.MULTILINE
)
_MARK = re.compile(r'\\.|[{}"#]', re.DOTALL)
_ACCENT = re.compile(
    r"""\\(?:[`'^"~=.]|[a-zA-Z](?![a-zA-Z])) ?(?:\{\\?[a-zA-Z]\}|\\[ij](?![a-zA-Z]) ?|[a-zA-Z])"""
)
_AND = re.compile(r"\\.|[{}]|(?<=\s)and(?=\s)", re.DOTALL | re.IGNORECASE)
_BARE_SIGN = re.compile(r"(?<!\\)[&%#]")

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its warnings become our errors
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def bibtex_entries(file: InputFile) -> Iterator[Entry]:
    """An entry takes the fields that it lacks, but no names, from the one that its `crossref` names."""
    parsed = list(parse(file.read(), str(file)))
    by_key = {entry.key.lower(): fields for entry, fields in parsed}
    for entry, own in parsed:
        parent = by_key.get(own.get("crossref", "").lower(), {})
        inherited = {
            "booktitle" if key == "title" else key: parent[key]
            for key in ("title", "booktitle", "year")
            if key in parent
        }
        values: dict[str, Any] = {
            key: [_author(value[start:end]) for start, end in name_spans(value)]
            if key in NAME_FIELDS
            else plain(value)
            for key, value in (inherited | own).items()
            if value and key != "organization"  # a conference's sponsor, and no author's affiliation
        }
        yield (entry.start_line or 0) + 1, values | {"id": entry.key}


def parse(text: str, source: str) -> Iterator[tuple[model.Entry, dict[str, str]]]:
    """Each entry, and its fields as LaTeX with the @strings filled in."""
    strings: dict[str, str] = {}
    for block in bibtexparser.parse_string(without_comments(text), parse_stack=[]).blocks:
        while isinstance(block, model.ParsingFailedBlock):
            if block.ignore_error_block is None:  # a repeated key or field is no reason to stop
                reason = " ".join(str(getattr(block.error, "abort_reason", block.error)).split())
                raise InputError(
                    f"{source}, line {(block.start_line or 0) + 1}: broken BibTeX entry. {reason[:200]}"
                )
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Entry):
            yield block, {field_key(field): _value(field.value, strings) for field in reversed(block.fields)}


def without_comments(text: str) -> str:
    """Comments and no-break spaces become spaces, so that everything else stays where it is."""
    return _COMMENT_LINE.sub(lambda line: " " * len(line[0]), text).replace("\xa0", " ")


def field_key(field: model.Field) -> str:
    """A comment at the end of the line above is parsed as a part of the key."""
    return "".join(field.key.lower().split()[-1:])


def _value(raw: str, strings: Mapping[str, str]) -> str:
    pieces, start, depth, quoted = [], 0, 0, False
    for mark in _MARK.finditer(raw) if "#" in raw else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            pieces.append(raw[start : mark.start()].strip())
            start = mark.end()
    pieces.append(raw[start:].strip())
    return "".join(one[1:-1] if one[:1] in '{"' else strings.get(one.lower(), one) for one in pieces)


def name_spans(names: str) -> Iterator[tuple[int, int]]:
    r"""Between each "and" outside braces. bibtexparser's own splitter drops the accent of "and \'Eric"."""
    edges, depth = [0], 0
    for mark in _AND.finditer(names):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth and mark[0].lower() == "and":
            edges += mark.span()
    for start, end in zip(edges[::2], [*edges[1::2], len(names)], strict=True):
        if name := names[start:end].strip():
            first = names.index(name, start)
            yield first, first + len(name)


def _author(latex: str) -> dict[str, str]:
    """Braces around a whole name mark an organisation."""
    depth = 0
    for mark in _MARK.finditer(latex):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth:
            return {"literal" if latex[0] == "{" and mark.end() == len(latex) else "name": plain(latex)}
    return {"name": plain(latex)}


def plain(latex: str) -> str:
    # pylatexenc takes a millisecond over a title, so it is asked once for each accent, and seldom for more.
    text = _ACCENT.sub(lambda accent: _accent(accent[0]), latex) if "\\" in latex else latex
    if "\\" in text or "$" in text:  # noqa: SIM108
        text = _converted(text)
    else:
        text = text.replace("{", "").replace("}", "").replace("~", " ")
    return unicodedata.normalize("NFC", " ".join(text.split()))


@cache
def _accent(latex: str) -> str:
    """The accented letter, or the LaTeX unchanged if it is some other command."""
    letter = unicodedata.normalize("NFC", _converted(latex).replace("ı", "i"))
    return letter if len(letter) == 1 and not letter.isascii() else latex


@lru_cache(maxsize=1 << 16)
def _converted(latex: str) -> str:
    try:
        return str(_converter().latex_to_text(_BARE_SIGN.sub(r"\\\g<0>", latex)))
    except (
        ValueError,
        IndexError,
        KeyError,
        TypeError,
        AttributeError,
        RecursionError,
    ):  # a command short of arguments
        return latex


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
