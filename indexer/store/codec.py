"""The Whoosh codec, which shows a commit to stock Whoosh as one read-only segment of live pages.

Whoosh's table of contents is a pickle that names this module's classes, so they must keep their paths.
"""

import heapq
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from whoosh import analysis, fields, matching, reading, scoring, searching
from whoosh.codec import base
from whoosh.filedb.filestore import FileStorage, RamStorage
from whoosh.index import TOC

from indexer.analysis import tokens
from indexer.store.pages import PageStore
from indexer.store.segment import Segment

TEXT, SITE = "text", "site"
_INDEX_NAME = "MAIN"  # what `whoosh.index.open_dir` looks for


class Analyzer(analysis.Tokenizer):
    """`indexer.analysis.tokens`, for Whoosh's query parser."""

    def __call__(self, value: str, positions: bool = False, **options: Any) -> Iterator[analysis.Token]:
        for position, word in enumerate(tokens(value)):
            yield analysis.Token(
                positions, text=word, pos=position, startchar=0, endchar=len(value), stopped=False
            )


def schema() -> fields.Schema:
    text = fields.TEXT(Analyzer(), stored=True, multitoken_query="phrase")
    return fields.Schema(**{TEXT: text, SITE: fields.ID()}, url=fields.STORED, title=fields.STORED)


def table_of_contents(generation: int) -> tuple[str, bytes]:
    """The name and bytes of the file that lets `whoosh.index.open_dir` open a snapshot's last commit."""
    storage, name = RamStorage(), TOC._filename(_INDEX_NAME, generation)
    TOC(schema(), [Commit()], generation).write(storage, _INDEX_NAME)
    return name, bytes(storage.files[name])


def stock_searcher(store: PageStore, weighting: scoring.WeightingModel) -> searching.Searcher:
    """Whoosh's own searcher on a commit, made without reading the pickle."""
    reader = reading.SegmentReader(None, schema(), Commit(), codec=ArrayCodec(store))
    return searching.Searcher(reader, weighting)


class Commit(base.Segment):
    def __init__(self) -> None:
        self.indexname, self.segid, self.pages = _INDEX_NAME, "commit", 0  # counted when it is opened

    def codec(self) -> "ArrayCodec":
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.pages

    def deleted_count(self) -> int:
        return 0

    def deleted_docs(self) -> tuple[()]:
        return ()

    def is_deleted(self, docnum: int) -> bool:
        return False


class ArrayCodec(base.Codec):
    def __init__(self, store: PageStore | None = None) -> None:
        self._store = store

    def _open(self, storage: FileStorage) -> PageStore:
        if self._store is None:
            self._store = PageStore.of_last_commit(Path(storage.folder))
        return self._store

    def terms_reader(self, storage: FileStorage, segment: Commit) -> "_Terms":
        return _Terms(self._open(storage))

    def per_document_reader(self, storage: FileStorage, segment: Commit) -> "_Pages":
        segment.pages = len(self._open(storage))
        return _Pages(self._open(storage))


class _Pages(base.PerDocumentReader):
    def __init__(self, store: PageStore) -> None:
        self._store = store

    def doc_count(self) -> int:
        return len(self._store)

    doc_count_all = doc_count

    def has_deletions(self) -> bool:
        return False

    def is_deleted(self, docnum: int) -> bool:
        return False

    def deleted_docs(self) -> tuple[()]:
        return ()

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return int(self._store.lengths[docnum]) if fieldname == TEXT else default

    def field_length(self, fieldname: str) -> int:
        return self._store.manifest.tokens if fieldname == TEXT else 0

    def min_field_length(self, fieldname: str) -> int:
        return int(self._store.lengths.min()) if fieldname == TEXT else 0

    def max_field_length(self, fieldname: str) -> int:
        return int(self._store.lengths.max()) if fieldname == TEXT else 0

    def stored_fields(self, docnum: int) -> dict[str, str]:
        store = self._store
        return {"url": store.url(docnum), "title": store.title(docnum), TEXT: store.text(docnum).decode()}


class _Postings(NamedTuple):
    pages: list[int]
    weights: list[float]
    places: list[tuple[Segment, int]]  # where each page's positions are


class _Terms(base.TermsReader):
    def __init__(self, store: PageStore) -> None:
        self._store = store
        self._postings = lru_cache(maxsize=64)(self._gather)

    def _gather(self, fieldname: str, word: bytes) -> _Postings:
        if fieldname != TEXT:
            pages = self._store.on_site(word.decode()).tolist() if fieldname == SITE else []
            return _Postings(pages, [1.0] * len(pages), [])
        found = sorted(
            (int(page), (segment, posting))
            for segment, numbers in zip(self._store.segments, self._store.numbers, strict=True)
            for posting in segment.postings_of(word)
            if (page := numbers[segment.arrays["postings"][posting]]) >= 0
        )
        places = [place for _, place in found]
        weights = [float(len(Segment.positions_at(*place))) for place in places]
        return _Postings([page for page, _ in found], weights, places)

    def __contains__(self, term: tuple[str, bytes]) -> bool:
        return bool(self._postings(*term).pages)

    def indexed_field_names(self) -> list[str]:
        return [SITE, TEXT]

    def words_from(self, fieldname: str, first: bytes) -> Iterator[bytes]:
        if fieldname == SITE:
            return (site for site in sorted(map(str.encode, self._store.sites)) if site >= first)
        runs = [
            map(segment.terms.__getitem__, range(bisect_left(segment.terms, first), len(segment.terms)))
            for segment in self._store.segments
        ]
        return (word for word, _ in groupby(heapq.merge(*runs)))

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[str, bytes]]:
        for field in self.indexed_field_names():
            if field >= fieldname:
                yield from ((field, word) for word in self.words_from(field, prefix * (field == fieldname)))

    def terms(self) -> Iterator[tuple[str, bytes]]:
        return (term for term, _ in self.items())

    def items_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[tuple[str, bytes], Any]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix) if term in self)

    def items(self) -> Iterator[tuple[tuple[str, bytes], Any]]:
        return self.items_from("", b"")

    def cursor(self, fieldname: str, fieldobj: fields.FieldType) -> "_Cursor":
        return _Cursor(self, fieldname)

    def term_info(self, fieldname: str, text: bytes) -> reading.TermInfo:
        pages, weights, _ = self._postings(fieldname, text)
        if not pages:
            raise KeyError(text)
        lengths = self._store.lengths[np.array(pages)].tolist()
        return reading.TermInfo(
            sum(weights), len(pages), min(lengths), max(lengths), max(weights), pages[0], pages[-1]
        )

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> "_Matcher":
        if (fieldname, text) not in self:
            raise reading.TermNotFound(f"{fieldname}:{text!r}")
        term = fieldname, text
        return _Matcher(self._postings(*term), format_, scorer, term, self.term_info(*term))


class _Cursor:
    """Walks a field's words in order, for Whoosh's fuzzy search."""

    def __init__(self, terms: _Terms, fieldname: str) -> None:
        self._terms, self._fieldname = terms, fieldname
        self.find("")

    def find(self, text: str) -> str | None:
        self._words = self._terms.words_from(self._fieldname, text.encode(errors="surrogatepass"))
        return self.next()

    def next(self) -> str | None:
        self._text = next(map(bytes.decode, self._words), None)
        return self._text

    def text(self) -> str | None:
        return self._text

    def is_valid(self) -> bool:
        return self._text is not None


class _Matcher(matching.ListMatcher):
    def __init__(self, postings: _Postings, format_: Any, scorer: Any, term: Any, info: Any) -> None:
        super().__init__(postings.pages, postings.weights, None, format_, scorer, term=term, terminfo=info)
        self._postings = postings

    def copy(self) -> "_Matcher":
        twin = _Matcher(self._postings, self._format, self._scorer, self._term, self._terminfo)
        twin._i = self._i
        return twin

    def supports_block_quality(self) -> bool:
        return False  # Whoosh's block skipping drops true top hits

    def skip_to(self, id: int) -> None:
        self._i: int = bisect_left(self._ids, id, self._i)

    def value_as(self, astype: str) -> Any:
        if astype == "positions":
            return Segment.positions_at(*self._postings.places[self._i]).tolist()
        return self.weight()
