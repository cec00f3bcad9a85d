"""One author, from a name or from an object as CSL-JSON, Crossref, OpenAlex or a user's own JSON has it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from corpora.cells import column_key
from corpora.readers.values import text_of
from corpora.records import ORCID, Authorship

NAME_KEYS = ("rawauthorname", "name", "fullname", "displayname", "authorname", "literal")
# In the order in which they are spoken.
PART_KEYS = (
    ("given", "givenname", "first", "firstname"),
    ("middle", "middlename"),
    ("droppingparticle",),
    ("nondroppingparticle",),
    ("family", "familyname", "last", "lastname", "surname"),
    ("suffix",),
)
_AFFILIATION_KEYS = ("affiliations", "affiliation", "institutions", "institution")
_SCHEMES = {
    "orcid": ORCID,
    "orcidid": ORCID,
    "authorsid": "scopus",
    "scopusid": "scopus",
    "researcherid": "researcherid",
    "researcherids": "researcherid",
    "ri": "researcherid",
    "oi": ORCID,
    **{scheme: scheme for scheme in ("scopus", "openalex", "dblp", "viaf", "isni", "gnd", "wikidata")},
}
_ORCID = re.compile(r"(?<!\d)(\d{4})[-‐–\s]?(\d{4})[-‐–\s]?(\d{4})[-‐–\s]?(\d{3}[\dXx])(?!\d)")
_SCOPUS_ID = re.compile(r"\s\((\d{5,12})\)$")
# The last is a long id that a spreadsheet has rounded, and that many people would then share.
_NO_ID = re.compile(r"|(?i:none|null|nan|n/?a|-|\[no .*\]|\d[.,]\d+e\+\d+)")

key_of = lru_cache(maxsize=1 << 10)(column_key)


def identifiers(label: str, value: str) -> tuple[tuple[str, str], ...]:
    """The identifier in a column or key of this name, if it holds one."""
    scheme = _SCHEMES.get(key_of(label), "author")
    if scheme == ORCID or "orcid.org" in value:
        found = _ORCID.search(value)
        # A placeholder of zeros would join everyone who has it.
        return ((ORCID, "-".join(found.groups()).upper()),) if found and found[0].strip("0-") else ()
    if "openalex.org/" in value:
        scheme, value = "openalex", value.rpartition("/")[2]
    return () if _NO_ID.fullmatch(value) else ((scheme, value),)


def from_cell(text: str) -> Authorship:
    """A name, with the id that Scopus or DSpace puts after it."""
    if "::" in text:
        name, _, rest = text.partition("::")
        authority, _, confidence = rest.rpartition("::") if "::" in rest else (rest, "", "")
        if (
            orcid := identifiers(ORCID, authority)
            if "0000-" in authority[:40] and len(authority) != 36
            else ()
        ):
            return Authorship(name.strip(), orcid)
        # DSpace's confidence is 300 or less where the key is a guess that nobody accepted.
        trusted = authority and confidence.strip() not in ("-1", "0", "100", "200", "300")
        return Authorship(name.strip(), (("dspace", authority),) if trusted else ())
    if text.endswith(")") and (found := _SCOPUS_ID.search(text)):
        return Authorship(text[: found.start()].strip(), (("scopus", found[1]),))
    return Authorship(text)


def from_object(author: Mapping[str, Any]) -> tuple[Authorship, bool]:
    """The authorship, and whether its name is given as a literal, as an organisation's is."""
    keyed = {key_of(key): value for key, value in author.items() if value}
    if isinstance(inner := keyed.get("author"), Mapping):
        keyed |= {key_of(key): value for key, value in inner.items() if value}
    elif inner:
        keyed.setdefault("name", inner)
    name = _first(keyed, NAME_KEYS) or " ".join(filter(None, (_first(keyed, keys) for keys in PART_KEYS)))
    labelled = [(key, value) for key, value in keyed.items() if key in _SCHEMES or key in ("id", "authorid")]
    for key in ("identifiers", "ids", "externalids"):
        labelled += _pairs(keyed.get(key))
    found = (one for label, value in labelled for one in _labelled(label, text_of(value)))
    places = (_texts(keyed.get(key)) for key in (*_AFFILIATION_KEYS, "rawaffiliationstrings"))
    authorship = Authorship(name, tuple(dict.fromkeys(found)), next(filter(None, places), ()))
    return authorship, "literal" in keyed


def _labelled(label: str, value: str) -> tuple[tuple[str, str], ...]:
    """A scheme that the file names is kept, even if it is an unknown one."""
    own = key_of(label) not in ("id", "authorid")
    return tuple(
        (label.lower() if own and kind == "author" else kind, id) for kind, id in identifiers(label, value)
    )


def _first(keyed: Mapping[str, Any], keys: Iterable[str]) -> str:
    return next((text_of(keyed[key]) for key in keys if key in keyed), "")


def _pairs(given: Any) -> list[tuple[str, Any]]:
    if isinstance(given, Mapping):
        return list(given.items())
    listed = given if isinstance(given, list | tuple) else [given] if given else []
    pairs = (tuple(one.values()) if isinstance(one, Mapping) else one for one in listed)
    return [
        (str(one[0]), one[1]) if isinstance(one, list | tuple) and len(one) == 2 else ("id", one)
        for one in pairs
    ]


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(text_of, value if isinstance(value, list | tuple) else [value])))
