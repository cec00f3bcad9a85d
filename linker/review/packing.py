"""The review page's data, made compact: whole numbers as bytes, and repeated words once.

`review-data.js` unpacks it.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpora.cells import FORMULA, NUMBER
from linker.review.content import Content, Pairs, Texts, Values
from linker.review.decisions import COLUMNS, MERGE, REVIEW

Ints = NDArray[np.int64]

MAX_PAIRS = 30_000
MAX_RECORDS = 100_000  # about 15 MB of page
MAX_FIELDS = 8  # of a record, besides its title
MAX_TEXT = 200  # characters of each
SAMPLES = 3  # records that each name keeps before any name keeps more
SCALE = 10_000  # probabilities and weights are stored as whole numbers of ten-thousandths


def pack(content: Content) -> dict[str, Any]:
    names, authorships = content.names, content.authorships
    text = _listed(names.text)
    queued = _queued(content.pairs)
    shown = _shown_pairs(content.pairs, queued)
    record, name, person = map(_ints, (authorships.record, authorships.name, authorships.person))
    kept = _shown_records(content, shown)
    position = np.full(len(content.records), -1)
    position[kept] = np.arange(len(kept))
    on_page = position[record] >= 0
    return {
        "fingerprint": zlib.crc32("\n".join(text).encode(errors="replace")),
        "csv": {"columns": COLUMNS, "formula": FORMULA, "number": NUMBER},
        "scale": SCALE,
        "decisions": list(content.decisions.to_rows()),
        "names": {
            "text": text,
            "count": _bytes(np.bincount(name, minlength=len(text))),
            "entity": _listed(names.entity),
            "canonical": _bytes(names.canonical if len(names.canonical) else np.arange(len(text))),
            "rowIds": _listed(names.row_ids),
            "leftRows": int(names.left_rows),
        },
        "people": {
            "ids": _listed(authorships.person_ids),
            "names": _listed(authorships.person_names),
            "count": _bytes(np.bincount(person, minlength=len(authorships.person_ids))),
        },
        "authorships": {
            "record": _bytes(position[record[on_page]]),
            "name": _bytes(name[on_page]),
            "person": _bytes(person[on_page] if len(person) else person),
            "note": _coded(_notes(content, on_page)),
        },
        "records": _pack_records(content, kept),
        "pairs": _pack_pairs(content.pairs, shown),
        "queued": int(queued[shown].sum()),
        "leftOut": {
            "pairs": int((_ints(content.pairs.b) >= 0).sum()) - len(shown),
            "doubts": int(queued.sum() - queued[shown].sum()),
            "records": len(content.records) - len(kept),
        },
    }


def _queued(pairs: Pairs) -> NDArray[np.bool_]:
    wanted = np.asarray(pairs.queued, bool) if len(pairs.queued) else _is(pairs.decision, REVIEW)
    return wanted & (_ints(pairs.b) >= 0)


def _shown_pairs(pairs: Pairs, queued: NDArray[np.bool_]) -> Ints:
    """The queue by usefulness; then merges, the least sure first; then the rest, the likeliest first."""
    probability = np.nan_to_num(np.asarray(pairs.probability, float))
    usefulness = np.asarray(pairs.usefulness, float) if len(pairs.usefulness) else probability
    merged = _is(pairs.decision, MERGE)
    within = np.select([queued, merged], [-usefulness, probability], -probability)
    order = np.lexsort((within, np.select([queued, merged], [0, 1], 2)))
    return order[_ints(pairs.b)[order] >= 0][:MAX_PAIRS]


def _shown_records(content: Content, shown: Ints) -> Ints:
    """All of them if they fit. Otherwise a few of each name's come first, the queue's names leading."""
    if len(content.records) <= MAX_RECORDS:
        return np.arange(len(content.records))
    pairs, authorships = content.pairs, content.authorships
    turn = np.full(len(content.names.text), len(shown))
    for side in (pairs.a, pairs.b, pairs.runner_up):
        if len(side):
            named = _ints(side)[shown]
            np.minimum.at(turn, named[named >= 0], np.flatnonzero(named >= 0))
    record, name = _ints(authorships.record), _ints(authorships.name)
    holder = name + len(turn) * _ints(authorships.person) if len(authorships.person) else name
    order = np.argsort(holder, kind="stable")
    place = np.arange(len(order)) - np.searchsorted(holder[order], holder[order])
    urgency = np.full(len(content.records), np.inf)
    np.minimum.at(urgency, record[order], turn[name[order]] + (place >= SAMPLES) * (len(shown) + 1.0))
    return np.sort(np.argsort(urgency, kind="stable")[:MAX_RECORDS])


def _notes(content: Content, on_page: NDArray[np.bool_]) -> list[str]:
    """Each authorship's affiliations and identifiers, if the authorships are those of the records."""
    given = [authorship for record in content.records for authorship in record.authorships]
    if len(given) != len(on_page):
        return []
    return [
        "; ".join([*affiliations, *map(" ".join, identifiers)])[:MAX_TEXT]
        if identifiers or affiliations
        else ""
        for _, identifiers, affiliations in compress(given, on_page.tolist())
    ]


def _pack_records(content: Content, kept: Ints) -> dict[str, Any]:
    records = [content.records[number] for number in kept.tolist()]
    fields = [record.fields for record in records]
    labels = [label for label in dict.fromkeys(chain.from_iterable(fields)) if label != "title"][:MAX_FIELDS]
    return {
        "id": [record.id for record in records],
        "title": [given.get("title", "")[:MAX_TEXT] for given in fields],
        "fields": [
            {"label": label, "values": _coded([given.get(label, "")[:MAX_TEXT] for given in fields])}
            for label in labels
        ],
        "year": _bytes([record.year or 0 for record in records]),
    }


def _pack_pairs(pairs: Pairs, shown: Ints) -> dict[str, Any]:
    numbers = shown.tolist()

    def words(column: Texts) -> dict[str, Any]:
        return _coded([column[pair] for pair in numbers] if len(column) else [""] * len(numbers))

    def lists(column: Mapping[int, Sequence[Any]]) -> dict[int, list[Any]]:
        return {at: list(found) for at, pair in enumerate(numbers) if (found := column.get(pair))}

    def scaled(column: float | Values) -> dict[str, Any]:
        values = np.asarray(column, float)
        picked = np.broadcast_to(values, len(pairs.a))[shown] if values.size else values
        return _bytes(np.rint(np.clip(np.nan_to_num(picked), -1000, 1000) * SCALE))

    return {
        "a": _bytes(_ints(pairs.a)[shown]),
        "b": _bytes(_ints(pairs.b)[shown]),
        "probability": scaled(pairs.probability),
        "decision": words(pairs.decision),
        "reason": words(pairs.reason),
        "difference": words(pairs.difference),
        "prior": scaled(pairs.prior),
        "parts": [
            {"label": part.label, "weights": scaled(part.weights), "words": words(part.words)}
            for part in pairs.parts
        ],
        "coauthors": lists(pairs.coauthors),
        "snippets": lists(pairs.snippets),
        "runnerUp": _bytes(_ints(pairs.runner_up)[shown] if len(pairs.runner_up) else ()),
        "runnerUpProbability": scaled(pairs.runner_up_probability),
    }


def _is(column: Texts, word: str) -> NDArray[np.bool_]:
    return np.asarray(column, object) == word


def _ints(column: Any) -> Ints:
    return np.asarray(column, np.int64)


def _listed(column: Texts) -> list[str]:
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


def _bytes(column: Any) -> dict[str, Any]:
    """Little-endian signed integers, as narrow as they can be."""
    values = _ints(column)
    width = next(size for size in (1, 2, 4) if np.abs(values).max(initial=0) < 1 << (8 * size - 1))
    return {"width": width, "base64": base64.b64encode(values.astype(f"<i{width}").tobytes()).decode()}


def _coded(texts: Iterable[str]) -> dict[str, Any]:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    codes = np.fromiter(map(numbers.__getitem__, texts), np.int64)
    return {"codes": _bytes(codes), "distinct": [str(text or "") for text in numbers]}
