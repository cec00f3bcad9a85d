"""Which column holds what, from the headings that people and the large databases give them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from corpora.cells import column_key
from corpora.records import Columns


def _keys(text: str) -> list[str]:
    return text.split()


# Each list is in order of preference. Two-letter headings are Web of Science's.
_AUTHORS = _keys("""
    authorships authorfullnames af authors author au authornames authorname dccontributorauthor dccreator
    dctermscreator creators creator authorshipsrawauthorname authorshipsauthordisplayname
    autoren autor autores autori auteurs auteur
""")
_NAMES = _keys("name fullname personname displayname names")
_OTHER_PEOPLE = _keys("""
    people persons person cast actors actor inventors inventor contributors contributor dccontributor
    editors editor
""")
_ORGANISATIONS = _keys("""
    organisation organization organisationname organizationname institution company affiliation affiliations
""")
_GIVEN = _keys("firstname givenname givennames given forename forenames first vorname prénom")
_FAMILY = _keys("lastname familyname surname family last nachname nom")

# Rows that share one of these ids are one record, even if they have no title.
_RECORD_IDS = _keys("recordid paperid workid articleid publicationid itemid filmid movieid")
_USUAL = {
    "id": _RECORD_IDS + _keys("id eid ut utuniquewosid pmid key citationkey doi film movie"),
    "title": _keys("""
        title articletitle documenttitle papertitle itemtitle ti dctitle displayname film movie
        titel titre título titulo titolo
    """),
    "venue": _keys("""
        venue journal booktitle sourcetitle so containertitle publicationtitle journaltitle journalname
        journalbook primarylocation hostvenue primarylocationsourcedisplayname conference dcrelationispartof
        dcrelationjournal dcsource zeitschrift revue revista
    """),
    "year": _keys("""
        year publicationyear pubyear py issued dcdateissued date publicationdate published releaseyear
        releasedate dcdate jahr année año ano anno
    """),
    "orcid": _keys("orcid orcids orcidid orcidids authororcid authororcids oi authorshipsauthororcid"),
    "author_id": _keys("authorsid authorid authorids researcherids researcherid ri authorshipsauthorid"),
    "affiliation": _keys("""
        authorswithaffiliations addresses c1 affiliations affiliation authoraffiliations authoraffiliation
        institutions institution organisation organization
    """),
}
_PER_AUTHOR = ("orcid", "author_id", "affiliation")
_UNUSED = {*_AUTHORS, "references", "citedreferences", "cr", "referencedworks", "relatedworks", "personids"}
_KNOWN = {*_AUTHORS, *_NAMES, *_OTHER_PEOPLE, *_ORGANISATIONS, *_GIVEN, *_FAMILY}.union(*_USUAL.values())

# DSpace's "[en_US]", or the number of "Author 2".
_QUALIFIER = re.compile(r"\[[^\]]*\]\s*$|(?<=author)[ _]?\d+$|(?<=actor)[ _]?\d+$", re.IGNORECASE)


def heading_key(heading: str) -> str:
    return column_key(_QUALIFIER.sub("", heading))


def count_known(cells: Sequence[str], columns: Columns) -> int:
    named = {column_key(heading) for heading in columns.named().values()}
    return len({key for cell in cells if (key := heading_key(cell[:80])) in _KNOWN or key in named})


def is_list_heading(line: str) -> bool:
    """Whether a line of a list of names is its heading."""
    key = heading_key(line)
    return len(key) > 2 and key in (*_AUTHORS, *_NAMES, *_OTHER_PEOPLE, *_ORGANISATIONS)


@dataclass(frozen=True)
class Layout:
    """Headings by role. Of several for an id, title, venue or year, a row's first filled one counts."""

    names: tuple[str, ...]
    name_parts: tuple[str, ...]  # given and family, where `names` is empty
    one_name: bool  # whether a cell of `names` is never split
    id: tuple[str, ...]
    title: tuple[str, ...]
    venue: tuple[str, ...]
    year: tuple[str, ...]
    orcid: tuple[str, ...]
    author_id: tuple[str, ...]
    affiliation: tuple[str, ...]
    others: tuple[tuple[str, str], ...]  # each remaining heading, and the name of its field

    @property
    def has_names(self) -> bool:
        return bool(self.names or self.name_parts)

    @cached_property
    def names_alone(self) -> bool:
        """Whether one column holds all that is known of the authors."""
        return len(self.names) == 1 and not (self.orcid or self.author_id or self.affiliation)

    @property
    def has_record_ids(self) -> bool:
        return bool(self.id) and heading_key(self.id[0]) in _RECORD_IDS


def headings_named(name: str, header: Iterable[str]) -> list[str]:
    """The headings that a user's option refers to."""
    wanted = column_key(name)
    return [one for one in header if heading_key(one) == wanted] or [
        one for one in header if column_key(one) == wanted
    ]


def find_layout(header: Sequence[str], columns: Columns, people: bool) -> Layout:
    named = {role: headings_named(name, header) for role, name in columns.named().items()}
    free: dict[str, list[str]] = {}
    for heading in header:
        if not any(heading in taken for taken in named.values()):
            free.setdefault(heading_key(heading), []).append(heading)

    def take(keys: Iterable[str]) -> list[str]:
        return next((free.pop(key) for key in keys if key in free), [])

    parts: list[str] = []
    if "name" in named:
        names = named["name"]
    elif not people:
        names = take([*_NAMES, *_ORGANISATIONS, *_AUTHORS])
    else:
        has_given = any(key in free for key in _GIVEN)
        if has_given and "name" in free and not any(key in free for key in _FAMILY):  # "Name, Vorname"
            free["surname"] = free.pop("name")
        halves = has_given and any(key in free for key in _FAMILY)
        names = take([*_AUTHORS, *_NAMES] if halves else [*_AUTHORS, *_NAMES, *_OTHER_PEOPLE])
        if halves and not names:
            parts = [*take(_GIVEN)[:1], *take(["middlename", "middlenames"])[:1], *take(_FAMILY)[:1]]
    if "ut" in free and "pt" in free:  # Web of Science's ID holds keywords
        free.pop("id", None)

    roles = {}
    for role, keys in _USUAL.items():
        usual = [] if role in _PER_AUTHOR and not people else [key for key in keys if key in free]
        found = [heading for key in usual[: 1 if role in _PER_AUTHOR else None] for heading in free[key]]
        roles[role] = tuple(named.get(role, found))
    used = {found[0] for found in roles.values() if found}
    others = [
        (heading, heading.strip().lower())
        for key, headings in free.items()
        for heading in headings
        if key and key not in _UNUSED and heading not in used
    ]
    return Layout(
        names=tuple(names),
        name_parts=tuple(parts),
        one_name=bool(names) and heading_key(names[0]).endswith("name"),
        others=tuple((heading, name) for heading, name in others if name not in ("title", "venue")),
        **roles,
    )
