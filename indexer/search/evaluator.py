"""One query's matches. Phrases under AND, OR, NOT and `site:` are matched here; the rest by stock Whoosh."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, reduce

import numpy as np
from whoosh import query as whoosh
from whoosh import scoring

from indexer.search.kernels import FILTER_SCORE, Floats, Ints
from indexer.search.matching import Matcher, Matches
from indexer.store.codec import SITE, TEXT, stock_searcher
from indexer.store.segment import MAX_PAGES, PAGE_BITS

_ROW = np.zeros(1, np.int64)


def phrase_of(query: whoosh.Query) -> list[str] | None:
    """The words of a plain term or phrase."""
    if type(query) is whoosh.Term and query.fieldname == TEXT:
        return [query.text]
    if type(query) is whoosh.Phrase and query.slop == 1:
        return list(query.words)
    return None


def wanted_phrases(query: whoosh.Query) -> Iterator[list[str]]:
    """The phrases that a matching page may hold."""
    if type(query) in (whoosh.And, whoosh.Or):
        for part in query:
            yield from wanted_phrases(part)
    elif type(query) is whoosh.Phrase and query.slop > 1:
        yield from ([word] for word in query.words)
    elif phrase := phrase_of(query):
        yield phrase


def evaluate(query: whoosh.Query, matcher: Matcher) -> Matches:
    if type(query) is whoosh.Or:
        parts = (evaluate(part, matcher) for part in query)
        return reduce(lambda left, right: matcher.unite(left, _ROW, right, _ROW), parts)
    if type(query) is whoosh.And:
        return _all_of(query.subqueries, matcher)
    if type(query) is whoosh.Not or phrase_of(query):
        return _all_of([query], matcher)
    if type(query) is whoosh.Phrase:
        return _sloppy(query.words, query.slop, matcher)
    if type(query) is whoosh.Term and query.fieldname == SITE:
        pages = matcher.store.on_site(query.text)
        return _of_pages(
            matcher, pages, FILTER_SCORE if matcher.ranking == "bm25" else matcher.idf(len(pages))
        )
    searcher = stock_searcher(
        matcher.store, scoring.BM25F() if matcher.ranking == "bm25" else scoring.TF_IDF()
    )
    found = dict(searcher.search(query, limit=None).items())
    return _of_pages(matcher, np.array(list(found), np.int64), np.array(list(found.values()), np.float64))


def _all_of(parts: list[whoosh.Query], matcher: Matcher) -> Matches:
    """Start from the rarest phrase, so that the pages of a common word are never listed."""
    words, excluded, others = [], [], []
    for part in parts:
        negated = type(part) is whoosh.Not
        inner = part.query if negated else part
        if phrase := phrase_of(inner):
            words.append(phrase)
            excluded.append(negated)
        else:
            others.append((negated, evaluate(inner, matcher)))
    phrases = matcher.phrases(words)
    order = sorted(range(len(words)), key=lambda phrase: (excluded[phrase], phrases.bounds[phrase]))
    others.sort(key=lambda other: other[0])
    if order and not excluded[order[0]]:
        matches = matcher.candidates(phrases, np.array(order[:1]))
    elif others and not others[0][0]:
        matches = others.pop(0)[1]
    else:
        matches = _of_pages(matcher, np.arange(len(matcher.store)), 0.0)
    for number in order:
        matches = matcher.narrow(matches, _ROW, phrases, np.array([number]), excluded[number])
    for negated, other in others:
        shared = np.isin(matches.slots, other.slots, assume_unique=True)
        slots = matches.slots[shared != negated]
        added = FILTER_SCORE if negated else other.scores[np.searchsorted(other.slots, slots)]
        matches = Matches.one_row(slots, matches.scores[shared != negated] + added)
    return matches


def _sloppy(words: list[str], slop: int, matcher: Matcher) -> Matches:
    """Each word at most `slop` places after the one before. Whoosh would list every such chain."""
    matches = _all_of([whoosh.Term(TEXT, word) for word in words], matcher)
    postings_of = cache(lambda segment, word: segment.postings_of(word.encode()))

    def holds(slot: int) -> bool:
        segment, ends = matcher.store.segments[slot >> PAGE_BITS], None
        for word in words:
            own = postings_of(segment, word)
            posting = bisect_left(segment.arrays["postings"].data, slot & MAX_PAGES, own.start, own.stop)
            places = segment.positions_at(posting).astype(np.int64)
            if ends is not None:
                places = places[ends.searchsorted(places) > ends.searchsorted(places - slop)]
            ends = places
        return len(places) > 0

    held = np.fromiter(map(holds, matches.slots.tolist()), np.bool_)
    return Matches.one_row(matches.slots[held], matches.scores[held])


def _of_pages(matcher: Matcher, pages: Ints, scores: Floats | float) -> Matches:
    order = matcher.store.in_storage_order(pages)
    return Matches.one_row(matcher.store.slots[pages[order]], np.broadcast_to(scores, pages.shape)[order])
