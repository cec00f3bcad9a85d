"""`cluster`: the people behind a name, among a crawl's pages, a WePS folder's results, or records."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any

from rapidfuzz import fuzz, process

import corpora
from corpora.records import Columns
from corpora.weps import Topic, find_topics
from indexer.coverage import warn_outside_filter
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.namesakes.batches import cluster_pages, members
from linker.namesakes.crawl import pages_naming
from linker.namesakes.pages import Pages
from linker.namesakes.pipeline import Clusterer
from linker.namesakes.portraits import portray_pages, portray_records
from linker.namesakes.result import FILES, Bearers, Namesakes
from linker.namesakes.text import name_words
from linker.registry import build, spec_of
from linker.results import check_folder
from linker.web import Index, open_web

Location = str | PathLike[str]

_LONGEST_NAME = 200  # characters


def cluster(
    name: str | None = None,
    *,
    names: Location | Iterable[str] | None = None,
    index: Index = None,
    records: Any = None,
    weps: Location | None = None,
    bodies: bool = True,
    method: str | Clusterer | None = None,
    columns: Columns | None = None,
    out: Location | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Namesakes:
    """Tell apart the people who bear `name`, or each of `names` (a list, or a file with a name a line).

    With `records`, the name's records are split, and `index` is further evidence. With `index` alone, the
    pages that mention it are. With `weps`, the results of a WePS folder are, for all its names by default;
    `bodies=False` leaves its page files unread. `method` is a spec such as "thesis" or "pipeline(...)".
    """
    _check_sources(index, records, weps, bodies, method)
    wanted, workers = _wanted_names(name, names, optional=weps is not None), Workers(jobs, scheduler)
    clusterer, web = build(method or "learned", "clusterer"), open_web(index)
    warn_outside_filter(web, wanted)
    topics = _chosen(find_topics(weps), wanted, weps) if weps is not None else []
    if out is not None:
        check_folder(out, "cluster", [*FILES, *(f"{topic.key}.clust.xml" for topic in topics)])
    if records is not None:
        found = _among_records(wanted, corpora.read_records(records, columns=columns), web)
    elif topics:
        found = workers.map(_among_results, [(topic, bodies, clusterer) for topic in topics])
    else:
        found = workers.map(_in_crawl, [(one, web, clusterer) for one in wanted])
    done = []
    for bearers in found:
        done.append(bearers)
        progress("Clustering names", len(done), len(topics or wanted))
    unit, spec = ("page", spec_of(clusterer)) if records is None else ("record", "")
    result = Namesakes(done, unit, spec, by_name=name is None)
    if out is not None:
        result.write(out)
    return result


def _check_sources(index: Index, records: Any, weps: Location | None, bodies: bool, method: Any) -> None:
    if index is None and records is None and weps is None:
        raise InputError("cluster needs something to sort: --index SNAPSHOT, --records FILE or --weps DIR")
    if weps is not None and (index is not None or records is not None):
        raise InputError("--weps brings its own pages; leave out --index and --records")
    if records is not None and method is not None:
        raise InputError("--method chooses how pages are clustered; leave it out with --records")
    if weps is None and not bodies:
        raise InputError("--no-bodies goes with --weps")


def _wanted_names(name: str | None, names: Location | Iterable[str] | None, optional: bool) -> list[str]:
    if name is not None and names is not None:
        raise InputError("give either NAME or --names, not both")
    if name is None and names is None:
        if optional:
            return []
        raise InputError('cluster needs a NAME in quotes, such as "Wei Chen", or --names FILE')
    listed = corpora.read_names(names) if isinstance(names, str | PathLike) else names
    wanted = list(
        dict.fromkeys(" ".join(one.split()) for one in ([name] if name is not None else listed or ()))
    )
    if not wanted:
        raise InputError(f"{names if isinstance(names, str | PathLike) else 'the list'} has no names")
    for one in wanted:
        if len(one) > _LONGEST_NAME or not name_words(one):
            raise InputError(
                f"{one[:40]!r} is no name: it needs a letter, and at most {_LONGEST_NAME} characters"
            )
    return wanted


def _chosen(topics: list[Topic], wanted: Sequence[str], folder: Location) -> list[Topic]:
    by_words = {tuple(name_words(topic.key.replace("_", " "))): topic for topic in topics}
    keys = {tuple(name_words(name.replace("_", " "))): name for name in wanted}
    for key, name in keys.items():
        if key not in by_words:
            raise InputError(f"{folder} has no results for {name!r}")
    return [by_words[key] for key in keys] or topics


def _in_crawl(name: str, web: SearchEngine, clusterer: Clusterer) -> Bearers:
    pages = pages_naming(name, web)
    return Bearers(name, portray_pages(pages, cluster_pages(pages, clusterer)))


def _among_results(topic: Topic, bodies: bool, clusterer: Clusterer) -> Bearers:
    name, by_rank = topic.read(bodies)
    pages, ranks = Pages(name, by_rank.values()), list(by_rank)
    labels = cluster_pages(pages, clusterer)
    grouped = [[ranks[place] for place in group] for group in members(labels)]
    return Bearers(name, portray_pages(pages, labels), topic.key, grouped)


def _among_records(names: Sequence[str], records: Any, web: SearchEngine | None) -> Iterator[Bearers]:
    from linker.people.one_name import split_names  # loads the record model, which pages do not need

    places = {record.id: place for place, record in enumerate(records)}
    authors = sorted({one.name for record in records for one in record.authorships})
    for name, people in zip(names, split_names(names, records, web), strict=True):
        in_order = [sorted(own, key=lambda record: places[record.id]) for own in people]
        near = [] if people else process.extract(name, authors, scorer=fuzz.ratio, limit=3, score_cutoff=75)
        yield Bearers(name, portray_records(name, in_order), similar_names=[other for other, *_ in near])
