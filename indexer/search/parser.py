"""Query text to Whoosh's query classes.

The grammar and precedence are Whoosh's: NOT, then AND, then OR, then the AND between neighbours. Its own
parser guesses at malformed queries, and takes longer than the search.
"""

import re
from collections.abc import Callable
from typing import Any

from whoosh import query as whoosh

from indexer.analysis import tokens
from indexer.crawl.urls import host_of
from indexer.errors import InputError
from indexer.store.codec import SITE, TEXT

MAX_QUERY_CHARACTERS = 10_000
MAX_NESTING = 50
# Wildcards, fuzzy words and sloppy phrases are matched in plain Python, a page at a time.
_MAX_SLOW_PARTS = 16
_MAX_PATTERN_CHARACTERS = 64
_MAX_SLOPPY_WORDS = 16
_SHOWN_CHARACTERS = 100

_PIECE = re.compile(r'[()]|"[^"]*"(?:~\d{1,4})?|"|[^\s()"]+')
_FUZZY = re.compile(r"(\w+)~([12]?)")
_WILDCARDS = re.compile(r"(\*+|\?(?=\?*\w))")  # a question mark at the end of a word is punctuation
_CURLY_QUOTES = str.maketrans("“”„", '"""')


def parse_query(text: str) -> whoosh.Query:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise InputError(f"the query has {len(text):,} characters; the limit is {MAX_QUERY_CHARACTERS:,}")
    return _Parser(text).parse()


def phrase_query(words: list[str], slop: int = 1) -> whoosh.Query | None:
    if len(words) < 2:
        return whoosh.Term(TEXT, words[0]) if words else None
    return whoosh.Phrase(TEXT, words, slop=slop)


class _Parser:
    """Recursive descent. A part with no word in it, such as a lone dash, is None and is left out."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._pieces = ["", *reversed(_PIECE.findall(text.translate(_CURLY_QUOTES)))]  # the next is last
        self._depth = self._slow_parts = 0

    def parse(self) -> whoosh.Query:
        query = self._sequence() if self._pieces[-1] else None
        if self._pieces[-1]:
            raise self._malformed("a ) has no ( before it")
        if query is None:
            raise self._malformed("it has no word to search for")
        return query

    def _malformed(self, fault: str) -> InputError:
        shown = self._text[:_SHOWN_CHARACTERS] + "…" * (len(self._text) > _SHOWN_CHARACTERS)
        return InputError(f"malformed query {shown!r}: {fault}")

    def _slow(self, query: whoosh.Query) -> whoosh.Query:
        self._slow_parts += 1
        if self._slow_parts > _MAX_SLOW_PARTS:
            raise self._malformed(f"it has more than {_MAX_SLOW_PARTS} parts with *, ? or ~")
        if len(getattr(query, "text", "")) > _MAX_PATTERN_CHARACTERS:
            raise self._malformed(f"a word with *, ? or ~ has at most {_MAX_PATTERN_CHARACTERS} characters")
        if len(getattr(query, "words", "")) > _MAX_SLOPPY_WORDS:
            raise self._malformed(f"a phrase with ~ has at most {_MAX_SLOPPY_WORDS} words")
        return query

    def _sequence(self) -> whoosh.Query | None:
        parts = [self._any()]
        while self._pieces[-1] not in ("", ")"):
            parts.append(self._any())
        return _combine(whoosh.And, parts)

    def _any(self) -> whoosh.Query | None:
        return self._joined("OR", whoosh.Or, self._all)

    def _all(self) -> whoosh.Query | None:
        return self._joined("AND", whoosh.And, self._part)

    def _joined(self, word: str, kind: Any, read: Callable[[], whoosh.Query | None]) -> whoosh.Query | None:
        parts = [read()]
        while self._pieces[-1] == word:
            self._pieces.pop()
            parts.append(read())
        return parts[0] if len(parts) == 1 else _combine(kind, parts)

    def _part(self) -> whoosh.Query | None:
        piece = self._pieces.pop()
        if piece in ("", ")", "AND", "OR"):
            raise self._malformed(f"a word is missing {f'before {piece}' if piece else 'at the end'}")
        if piece not in ("(", "NOT"):
            return self._phrase(piece) if piece[0] == '"' else self._word(piece)
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self._malformed(f"it nests more than {MAX_NESTING} deep")
        inner = self._sequence() if piece == "(" else self._part()
        if piece == "(" and self._pieces.pop() != ")":
            raise self._malformed("a ( is never closed")
        self._depth -= 1
        return whoosh.Not(inner) if piece == "NOT" and inner is not None else inner

    def _phrase(self, piece: str) -> whoosh.Query | None:
        if piece == '"':
            raise self._malformed("a quotation mark is never closed")
        words, _, slop = piece[1:].partition('"')
        query = phrase_query(tokens(words), max(1, int(slop[1:] or 1)))
        return self._slow(query) if getattr(query, "slop", 1) > 1 else query

    def _word(self, piece: str) -> whoosh.Query | None:
        if piece.isalnum():
            return phrase_query(tokens(piece))
        if piece[:5].lower() == "site:":
            address = piece[5:].lstrip("*.")
            parts = address.partition("://")[2] or address
            if not (host := host_of(f"//{parts}")) or "/" in parts.rstrip("/"):
                raise self._malformed("site: takes a host or domain, as in site:example.org")
            return whoosh.Term(SITE, host)
        if (fuzzy := _FUZZY.fullmatch(piece)) and len(words := tokens(fuzzy[1])) == 1:
            return self._slow(whoosh.FuzzyTerm(TEXT, words[0], maxdist=int(fuzzy[2] or 1)))
        pieces = _WILDCARDS.split(piece)
        if len(pieces) == 1 or not tokens(piece):
            return phrase_query(tokens(piece))
        if len(pieces) > 9 or any(len(tokens(letters)) > 1 for letters in pieces[::2]):
            raise self._malformed("a wildcard stands in a single word, at most four times")
        pieces[::2] = ["".join(tokens(letters)) for letters in pieces[::2]]
        return self._slow(whoosh.Wildcard(TEXT, re.sub(r"\*+", "*", "".join(pieces))))


def _combine(kind: Any, parts: list[Any]) -> whoosh.Query | None:
    """As in Whoosh, a group inside its own kind is opened, and a part that is repeated counts once."""
    opened = [one for part in parts for one in (part if type(part) is kind else [part]) if one is not None]
    may_repeat = len(set(map(type, opened))) < len(opened)  # hashing a query is slow
    distinct = list(dict.fromkeys(opened)) if may_repeat else opened
    return kind(distinct) if len(distinct) > 1 else next(iter(distinct), None)
