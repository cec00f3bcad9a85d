"""ORCIDs, ids and affiliations that stand in columns beside the names, given to the authors they belong to.

Where it cannot be told whose a value is, nobody gets it: a wrong ORCID would join two people.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from corpora.cells import trim
from corpora.readers.authors import identifiers, key_of
from corpora.readers.headings import Layout
from corpora.readers.values import as_list, text_of
from corpora.readers.words import is_initials
from corpora.records import ORCID, Authorship
from indexer.analysis import tokens

_LABELLED_ID = re.compile(r"([^/;]*)/([A-Z]{1,3}-\d{4}-\d{4}|(?:\d{4}-){3}\d{3}[\dX])\s*(?:;|$)")
_ADDRESS = re.compile(r"\[([^\[\]]*)\]([^\[]*)")
# Scopus and Web of Science list a paper's institutions once each, in no author's order.
_UNALIGNED_IN = frozenset(["eid", "authorsid", "authorfullnames", "utuniquewosid", "ut"])


def with_columns(authors: Sequence[Authorship], row: Mapping[str, Any], layout: Layout) -> list[Authorship]:
    names = [author.name for author in authors]
    found = [list(author.identifiers) for author in authors]
    for heading in (*layout.orcid, *layout.author_id):
        for place, value in _ids(row[heading], names).items():
            found[place] += identifiers(ORCID if heading in layout.orcid else heading, value)
    places = [list(author.affiliations) for author in authors]
    for heading in layout.affiliation:
        for own, more in zip(places, _affiliations(heading, row, names), strict=False):
            own += filter(None, more)
    return [
        Authorship(name, tuple(dict.fromkeys(ids)), tuple(dict.fromkeys(own)))
        for name, ids, own in zip(names, found, places, strict=True)
    ]


def _aligned(value: Any, count: int, separators: Sequence[str]) -> list[Any]:
    """The value's items if there is one for each author, or else none."""
    listed = value if isinstance(value, list | tuple) else as_list(text := text_of(value))
    if listed is not None:
        return list(listed) if len(listed) == count else []
    items = text.split(next((one for one in separators if one in text), separators[0]))
    if len(items) == count + 1 and not items[-1]:
        items.pop()
    return items if len(items) == count else []


def _ids(value: Any, names: Sequence[str]) -> dict[int, str]:
    text = text_of(value)
    if "/" in text and "//" not in text and "orcid.org" not in text:
        return _by_name(
            [found.groups() for item in text.split(";") if (found := _LABELLED_ID.match(item))], names
        )
    return (
        dict(enumerate(map(text_of, _aligned(value, len(names), ["||", ";", "|", "\n", ","]))))
        if text
        else {}
    )


def _by_name(labelled: Sequence[Sequence[str]], names: Sequence[str]) -> dict[int, str]:
    """Web of Science labels an id with its owner's profile name, which may not be the paper's."""
    by_surname = defaultdict(list)
    for place, name in enumerate(names):
        surname, given = _halves(name)
        by_surname[surname].append((place, given))
    claims = defaultdict(set)
    for label, value in labelled:
        surname, given = _halves(label)
        alike = [(place, other) for place, other in by_surname[surname] if _agree(given, other)]
        if len(alike) == 1 or len(alike := [one for one in alike if one[1] == given]) == 1:
            claims[alike[0][0]].add(value)
    return {place: values.pop() for place, values in claims.items() if len(values) == 1}


def _halves(name: str) -> tuple[str, list[str]]:
    surname, _, given = name.partition(",")
    letters = " ".join(given) if is_initials(given.strip()) else given
    return "".join(tokens(surname)), tokens(letters)


def _agree(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if "".join(ours) == "".join(theirs):
        return True
    pairs = list(zip(ours, theirs, strict=False))
    return bool(pairs) and all(one == other or one == other[0] or other == one[0] for one, other in pairs)


def _affiliations(heading: str, row: Mapping[str, Any], names: Sequence[str]) -> list[list[str]]:
    value, text = row[heading], text_of(row[heading])
    if key_of(heading) == "authorswithaffiliations":
        items = _aligned(value, len(names), [";"])
        return [[_after_name(trim(item), name)] for item, name in zip(items, names, strict=False)]
    if text.startswith("[") and as_list(text) is None:
        addresses = defaultdict(list)
        for owners, address in _ADDRESS.findall(text):
            for owner in owners.split(";"):
                addresses[owner.strip()].append(address.strip(" ;."))
        return [addresses[name] for name in names]
    separators = ["||", "|", ";"]
    if len(names) == 1 and isinstance(value, str) and as_list(text) is None:
        return [list(map(trim, re.split(r"[;|]", text)))]
    if len(names) == 1:
        return [list(map(text_of, value if isinstance(value, list | tuple) else as_list(text) or []))]
    if not any(one in text for one in separators) and isinstance(value, str) and as_list(text) is None:
        return [[text]] * len(names)
    if not _UNALIGNED_IN.isdisjoint(map(key_of, row)):
        return []
    return [list(map(trim, text_of(item).split(";"))) for item in _aligned(value, len(names), separators)]


def _after_name(item: str, name: str) -> str:
    """Scopus writes "Aho A.V., Bell Labs" in some years and "Aho, A.V., Bell Labs" in others."""
    head, _, rest = item.partition(",")
    is_surname = name.startswith((f"{head},", f"{head} "))
    return trim(rest.partition(",")[2] if is_surname else rest)
