"""What to tell a reader of each person: a label, facts and distinctive words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpora.pages import Page
from corpora.records import ORCID, Record
from linker.namesakes.bags import bag_of_tokens
from linker.namesakes.batches import members
from linker.namesakes.clustering import Labels
from linker.namesakes.facts import find_facts
from linker.namesakes.learned import Learned
from linker.namesakes.pages import Pages
from linker.namesakes.text import name_words

_WORDS, _VALUES, _LABEL_WORDS = 8, 3, 3
_PROPER_NAME_WEIGHT = 0.5  # a subject tells a reader more than a colleague's surname does
_LEAST_SHARE = 0.25  # of the commonest value's pages; rarer values are mostly other people's


class Item(NamedTuple):
    """A page or a record."""

    key: str  # URL or record id
    title: str
    detail: str


class Portrait(NamedTuple):
    label: str
    facts: dict[str, list[str]]  # best supported first
    words: list[str]
    items: list[Item]
    unreadable: bool = False


def portray_pages(pages: Pages, labels: Labels) -> list[Portrait]:
    """A portrait for each label, from 0."""
    groups, portraits = members(labels), []
    for group, facts, words in zip(groups, _facts(pages, labels), _distinctive(pages, labels), strict=True):
        own = [pages.pages[place] for place in group]
        items = [Item(page.url, page.title, page.snippet) for page in own]
        if own[0].unreadable:
            portraits.append(Portrait("Unreadable page", {}, [], items, unreadable=True))
            continue
        known = [values[0] for fact in ("occupation", "organisation") if (values := facts.get(fact))]
        known += [f"born {year}" for year in facts.get("birth_year", [])[:1]]
        topics = [word for word in words if word not in " ".join(known).lower()]
        label = ", ".join(known + topics[: _LABEL_WORDS - len(known)]) or own[0].title or own[0].url
        portraits.append(Portrait(label, facts, words, items))
    return portraits


def portray_records(name: str, people: Sequence[Sequence[Record]]) -> list[Portrait]:
    titles = [Page("", record.fields.get("title", "")) for records in people for record in records]
    labels = np.repeat(np.arange(len(people)), [*map(len, people)])
    wanted, portraits = sorted(name_words(name)), []
    for records, words in zip(people, _distinctive(Pages(name, titles), labels), strict=True):
        authorships = [one for record in records for one in record.authorships]
        is_own = {one.name: sorted(name_words(one.name)) == wanted for one in authorships}
        own = [one for one in authorships if is_own[one.name]]
        years = sorted({record.year for record in records if record.year})
        facts = {
            "years": ["–".join(map(str, dict.fromkeys([years[0], years[-1]])))] if years else [],
            "orcid": _commonest(value for one in own for scheme, value in one.identifiers if scheme == ORCID),
            "affiliation": _commonest(place for one in own for place in one.affiliations),
            "coauthors": _commonest(one.name for one in authorships if not is_own[one.name]),
            "venues": _commonest(record.fields.get("venue", "") for record in records),
        }
        label = [*facts["affiliation"][:1], *words[:_LABEL_WORDS]] or facts["coauthors"] or [name]
        items = [Item(record.id, record.fields.get("title", ""), _citation(record)) for record in records]
        portraits.append(Portrait(", ".join(label[:_LABEL_WORDS]), facts, words, items))
    return portraits


def _citation(record: Record) -> str:
    names = "; ".join(one.name for one in record.authorships[:8]) + " …" * (len(record.authorships) > 8)
    return " · ".join(filter(None, [names, record.fields.get("venue"), str(record.year or "")]))


def _commonest(values: Iterable[str]) -> list[str]:
    counts = Counter(filter(None, values)).most_common(_VALUES)
    return [value for value, count in counts if count >= _LEAST_SHARE * counts[0][1]]


def _facts(pages: Pages, labels: Labels) -> list[dict[str, list[str]]]:
    """By person. A page votes once for each value that it states."""
    votes: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(labels.max(initial=-1) + 1)]
    spellings: dict[tuple[str, bytes], str] = {}
    for first, chunk in pages.chunks():
        text = chunk.text
        for fact, runs in find_facts(text, chunk.naming(text))._asdict().items():
            stated = {}
            for start, end in zip(*runs.take(~chunk.in_url[runs.starts]), strict=True):
                stated[text.pages[start], text.tokens[start:end].tobytes()] = start, end
            for (page, _), run in stated.items():
                value = " ".join(text.written(*run).split())
                key = fact, value.lower().replace(".", "").encode()
                votes[labels[first + page]][fact].append(
                    spellings.setdefault(key, value.lower() if fact == "occupation" else value)
                )
    sizes = np.bincount(labels)
    return [
        {fact: _supported(values, size) for fact, values in facts.items()}
        for facts, size in zip(votes, sizes, strict=True)
    ]


def _supported(values: list[str], pages: int) -> list[str]:
    """One page among many is not enough."""
    return [value for value in _commonest(values) if pages < 10 or values.count(value) > 1]


def _distinctive(pages: Pages, labels: Labels) -> list[list[str]]:
    """By person: rare words near the name that many of their pages have, and few of the others'."""
    numbers: dict[str, int] = {}
    found = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]  # person, word, weight
    for first, chunk in pages.chunks():
        text = chunk.text
        weights = Learned().fitted.background.weights(chunk) * ~text.terms.numeric
        entries = bag_of_tokens(text, chunk.near & (weights > 0)[text.tokens]).counts.tocoo()
        terms, places = np.unique(entries.col, return_inverse=True)
        words = [numbers.setdefault(text.terms.words[term], len(numbers)) for term in terms.tolist()]
        ordinary = np.bincount(text.tokens[~text.capitals & ~chunk.in_url], minlength=len(weights)) > 0
        weights = weights * np.where(ordinary, 1, _PROPER_NAME_WEIGHT)
        stress = weights[entries.col] * (1 + np.log(entries.data) / 4)
        found.append((labels[first + entries.row], np.array(words, np.int64)[places], stress))
    people, words_seen, stresses = map(np.concatenate, zip(*found, strict=True))
    cells, places, counts = np.unique(
        people * len(numbers) + words_seen, return_inverse=True, return_counts=True
    )
    person, word = np.divmod(cells, max(len(numbers), 1))
    scores = np.bincount(places, stresses) * counts / np.bincount(words_seen)[word]
    order, spelled = np.lexsort((-scores, person)), list(numbers)
    bounds = np.searchsorted(person, np.arange(labels.max(initial=-1) + 2))
    return [[spelled[one] for one in word[order[a:b][:_WORDS]]] for a, b in pairwise(bounds)]
