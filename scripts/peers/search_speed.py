"""Time a snapshot's searches against tantivy-py and stock Whoosh on the same pages, on one core."""

import argparse
import json
import os
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import tantivy
import whoosh.index
from pipelines import Page, index_with_tantivy, index_with_whoosh
from stopwatch import NAMELINK, Cost, best_of, call, run
from whoosh.qparser import QueryParser

import corpora
import indexer
from indexer.analysis import tokens

NAMES, TOKENS, SINGLE_QUERIES, K = 200, 50, 200, 10


def pages_of(snapshot: indexer.Snapshot) -> Iterator[Page]:
    for page in snapshot.reading_order().tolist():
        yield snapshot.url(page), snapshot.title(page), snapshot.text(page)


def kept_index(
    folder: Path, make: Callable[..., Any], reopen: Callable[[str], Any], pages: Iterator[Page]
) -> Any:
    return reopen(str(folder)) if folder.exists() else make(pages, folder, os.cpu_count())


def tantivy_counts(index: Any, names: Sequence[str], words: Sequence[str]) -> list[int]:
    """Tantivy's quickest way: query objects made once for each distinct text, and no stored field read."""
    searcher, schema, query, must = index.searcher(), index.schema, tantivy.Query, tantivy.Occur.Must

    @cache
    def clause(text: str) -> Any:
        parts = tokens(text)
        if len(parts) == 1:
            return must, query.term_query(schema, "text", parts[0])
        return must, query.phrase_query(schema, "text", parts)

    pairs = zip(map(clause, names), map(clause, words), strict=True)
    return [searcher.search(query.boolean_query(list(pair)), K, count=True).count for pair in pairs]


def compare_batch(label: str, ours: Callable[[], Any], theirs: Callable[[], list[int]], rounds: int) -> None:
    counts: dict[str, Any] = {}
    ours()
    our_cost, their_cost = best_of(
        rounds,
        partial(call, lambda: counts.update(ours=ours().counts.ravel())),
        partial(call, lambda: counts.update(theirs=theirs())),
    )
    total, equal = len(counts["ours"]), np.mean(counts["ours"] == counts["theirs"])
    print(f"{label}: {their_cost.over(our_cost)} the speed of Tantivy")
    print(
        f"  {total:,} queries, {total / our_cost.cpu:,.0f} against {total / their_cost.cpu:,.0f} a second; "
        f"{np.mean(counts['ours'] > 0):.0%} find a page, and {equal:.1%} of the counts agree"
    )


def case_queries(path: Path, records: list[corpora.Record]) -> tuple[list[str], list[str]]:
    """Each name of each case, with the commonest long word in the titles of the case's canonical name."""
    titles = defaultdict(list)
    for record in records:
        for authorship in record.authorships:
            titles[authorship.name].append(record.fields.get("title", ""))
    names, words = [], []
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        used = Counter(word for word in tokens(" ".join(titles[case["canonical"]])) if len(word) > 4)
        for word, _ in used.most_common(1):
            names += [case["canonical"], *case["candidates"]]
            words += [word] * (1 + len(case["candidates"]))
    return names, words


def each(function: Callable[[str], object], queries: list[str]) -> Callable[[], Cost]:
    return partial(call, lambda: list(map(function, queries)))


def compare_single(
    snapshot: indexer.Snapshot, index: Any, stock: Any, queries: list[str], rounds: int
) -> None:
    searcher = index.searcher()
    for label, ours, k in ("count", snapshot.count, 1), ("top", snapshot.top, K):
        our_cost, their_cost = best_of(
            rounds,
            each(ours, queries),
            each(
                lambda text, k=k: searcher.search(
                    index.parse_query(text, ["text"], conjunction_by_default=True), k, count=k == 1
                ),
                queries,
            ),
        )
        print(
            f"one {label}: {our_cost.cpu / len(queries) * 1e6:,.0f} µs, "
            f"{our_cost.over(their_cost)} the time of Tantivy"
        )
        if stock:
            parse, search = QueryParser("text", stock.schema).parse, stock.searcher()

            def ask(text: str, k: int = k, parse: Any = parse, search: Any = search) -> object:
                return (
                    search.search(parse(text), limit=k) if k > 1 else list(search.docs_for_query(parse(text)))
                )

            print(f"  {each(ask, queries)().over(our_cost)} the speed of stock Whoosh")


def compare_shell(path: Path, query: str, rounds: int) -> None:
    numpy, usage, search = best_of(
        rounds,
        partial(run, sys.executable, "-c", "import numpy"),
        partial(run, *NAMELINK, "--help"),
        partial(run, *NAMELINK, "search", path, query),
    )
    print(f"namelink --help: {usage}, {usage.over(numpy)} the time to import NumPy")
    print(f"namelink search: {search}, {search.over(numpy)} the time to import NumPy")


def main(options: argparse.Namespace, peers: Path) -> None:
    snapshot, rng = indexer.open_snapshot(options.snapshot), random.Random(options.seed)
    print(snapshot)
    index = kept_index(peers / "tantivy", index_with_tantivy, tantivy.Index.open, pages_of(snapshot))
    stock = options.whoosh and kept_index(
        peers / "whoosh", index_with_whoosh, whoosh.index.open_dir, pages_of(snapshot)
    )

    records = corpora.read_records(options.records)
    uses = Counter(authorship.name for record in records for authorship in record.authorships)
    authors = [name for name, _ in uses.most_common(100_000) if name.isascii() and len(tokens(name)) > 1]
    pages = snapshot.search_many(authors, [""] * len(authors), k=0).counts
    by_pages = [authors[row] for row in np.argsort(-pages, kind="stable") if pages[row]]
    sample = rng.choices(range(snapshot.page_count), k=300)
    text = [word for page in sample for word in tokens(snapshot.text(page))[:2000] if word.isascii()]
    names = rng.sample(by_pages, min(NAMES, len(by_pages)))
    words = list(dict.fromkeys(rng.sample(text, 20 * TOKENS)))[:TOKENS]  # as often as pages use them

    commonest = by_pages[:NAMES], [word for word, _ in Counter(text).most_common(TOKENS)]
    for label, (rows, columns) in {"random": (names, words), "the commonest": commonest}.items():
        pairs = [name for name in rows for _ in columns], columns * len(rows)
        ours, theirs = partial(snapshot.search_grid, rows, columns, K), partial(tantivy_counts, index, *pairs)
        compare_batch(f"search_grid, {label} names and words", ours, theirs, options.rounds)
    if options.cases:
        pairs = case_queries(options.cases, records)
        ours, theirs = partial(snapshot.search_many, *pairs, k=K), partial(tantivy_counts, index, *pairs)
        compare_batch("search_many on the cases", ours, theirs, options.rounds)
    queries = [f'"{" ".join(tokens(rng.choice(names)))}" {rng.choice(words)}' for _ in range(SINGLE_QUERIES)]
    compare_single(snapshot, index, stock, queries, options.rounds)
    compare_shell(options.snapshot, queries[0], options.rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("snapshot", type=Path)
    parser.add_argument("records", type=Path, help="its authors are the names to search for")
    parser.add_argument("--cases", type=Path, help="a cases.jsonl about those authors")
    parser.add_argument(
        "--whoosh", action="store_true", help="also stock Whoosh, which takes minutes to index"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the peers' indexes here for the next run"
    )
    parser.add_argument("--rounds", type=int, default=3, help="report the best of this many")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        main(options, options.keep or Path(scratch))
