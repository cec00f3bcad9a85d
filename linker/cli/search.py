"""`namelink search`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from indexer.errors import InputError
from linker.cli import options
from linker.cli.console import counted, say

if TYPE_CHECKING:
    from indexer.snapshot import Results

_QUERY_HELP = 'Words are ANDed. "A phrase", OR, NOT, parentheses and site:example.org work.'


def command(
    snapshot: options.SnapshotFolder,
    query: Annotated[str | None, Argument(metavar="QUERY", help=_QUERY_HELP)] = None,
    queries: Annotated[
        Path | None, Option("--queries", metavar="FILE", help="One query a line; prints a line for each.")
    ] = None,
    k: Annotated[int, Option("-k", metavar="N", help="How many pages to show.")] = 10,
    ranking: Annotated[str, Option("--ranking", metavar="NAME", help="bm25 or tfidf.")] = "bm25",
    as_json: options.Json = False,
) -> None:
    """Count and rank the pages that match a query.

    Example: namelink search snapshot '"Jeffrey Ullman" aho' -k 5
    """
    import indexer

    if (query is None) == (queries is None):
        raise InputError("give either a QUERY or --queries FILE")
    engine = indexer.open_snapshot(snapshot, ranking)  # type: ignore[arg-type]
    if queries:
        for line in _read_queries(queries):
            results = engine.search(line, k)
            columns = [line.replace("\t", " "), str(results.count), *(hit.url for hit in results.hits)]
            print(json.dumps({"query": line, **_as_dict(results)}) if as_json else "\t".join(columns))
        return
    results = engine.search(query or "", k)
    if as_json:
        print(json.dumps(_as_dict(results)))
        return
    for rank, hit in enumerate(results.hits, 1):
        print(f"{rank}. {hit.title or hit.host} ({hit.score:.2f})\n   {hit.url}\n   {hit.snippet}")
    say(f"{counted(results.count, 'page')} of {engine.page_count:,} matched.")


def _read_queries(path: Path) -> list[str]:
    """The file's lines, all checked before the first is answered."""
    from indexer.search.parser import parse_query

    lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines()]
    for number, line in enumerate(lines, 1):
        try:
            if line:
                parse_query(line)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not any(lines):
        raise InputError(f"{path} holds no query")
    return [line for line in lines if line]


def _as_dict(results: "Results") -> dict[str, Any]:
    hits = [
        {"url": hit.url, "title": hit.title, "score": hit.score, "snippet": hit.snippet}
        for hit in results.hits
    ]
    return {"count": results.count, "hits": hits, "hosts": results.hosts}
