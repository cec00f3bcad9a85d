"""What each authorship's record says about its author."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from corpora.records import ORCID, Record
from indexer.engine import SearchEngine
from linker.blocking import Ints, components, distinct, numbered, unpack
from linker.names.person import Person
from linker.people.authorships import Authorships
from linker.people.crowding import RARE, Crowds, crowds_of
from linker.people.joining import Marks, chains, firsts
from linker.people.matrices import Matrix, renumbered, with_data
from linker.people.sightings import sightings
from linker.profiles import MAX_COAUTHORS, Profiles, count_columns, count_tokens, one_hot
from linker.vectors import dots, entry_rows, idf, unit_rows

_TOPIC_FIELDS = "title", "keywords", "subject", "subjects"
_STEM = 5  # letters
_SAMPLE = 5000
_LAST_QUESTION = 2**31 - 1

HABITS = "first author", "last author", "era", "crowded coauthors", "team", "busy coauthors", "crowded year"


@dataclass(frozen=True, eq=False)
class Traits:
    """`entities` has a number for each authorship. Coauthors are entities, so their variants count as one."""

    authorships: Authorships
    entities: Ints
    crowds: Crowds
    web: SearchEngine | None = None

    @classmethod
    def of_strings(cls, records: Sequence[Record], web: SearchEngine | None = None) -> Self:
        """With no linking of variants: an entity is a name, in any order, case or accents."""
        kind = Person()
        profiles = Profiles(records, spelling=kind.spelling)
        authorships = Authorships(profiles, kind)
        entities = numbered(numbered(authorships.keys)[authorships.names].tolist())
        return cls(authorships, entities, crowds_of(profiles), web)

    @cached_property
    def main_names(self) -> Ints:
        """By entity: its most used name."""
        names = self.authorships.names
        order = np.argsort(-np.bincount(names)[names], kind="stable")
        return names[order[firsts(self.entities[order])]]

    @cached_property
    def crowd(self) -> NDArray[np.float64]:
        """By entity: the expected number of namesakes. "J. Smith" has some if the list has John and Jane."""
        rivals = np.bincount(self.blocks, ~self.abbreviated)[self.blocks] * self.abbreviated
        return np.maximum(self.crowds.expected[self.main_names], np.minimum(rivals - 1, 1) / 2)

    @cached_property
    def abbreviated(self) -> NDArray[np.bool_]:
        """By entity: whether none of its names spells out a given name."""
        return np.bincount(self.entities, ~self.crowds.abbreviated[self.authorships.names]) == 0

    @cached_property
    def blocks(self) -> Ints:
        """By entity. One known by initials shares a block with all of its surname and first initial."""
        stems, entities = unpack(distinct(self.crowds.stems[self.authorships.names] << 32 | self.entities))
        vague = np.bincount(stems, self.abbreviated[entities])[stems] > 0
        return components(len(self.main_names), *chains(stems[vague], entities[vague]))

    def clashes(self) -> Marks:
        """No chain of initials joins two spelled-out entities, two middle initials, or Jr. and Sr."""
        spelled = np.where(self.abbreviated, 0, np.arange(len(self.main_names)) + 1)
        parts = []
        for question, answers in enumerate([spelled, *self.crowds.details[self.main_names].T]):
            holders = np.flatnonzero(answers[self.entities])
            parts.append(
                (holders, np.full_like(holders, _LAST_QUESTION - question), answers[self.entities[holders]])
            )
        return Marks.stacked(parts)

    @cached_property
    def other_ids(self) -> Marks:
        """Author ids other than ORCIDs. The question is the scheme."""
        schemes = (held for scheme, held in self.authorships.identifiers.items() if scheme != ORCID)
        return Marks.stacked(
            (holders, np.full_like(holders, scheme), numbered(ids))
            for scheme, (holders, ids) in enumerate(schemes)
        )

    @cached_property
    def distinctiveness(self) -> NDArray[np.float64]:
        """By entity: about 1 if two uses of the name are surely one person, and near 0 for "Y. Wang"."""
        return 1 / (1 + self.crowd)

    def on_records(self, groups: Ints, most: int = MAX_COAUTHORS) -> Matrix:
        """(records, groups), empty for a record with too many authors to say who knows whom."""
        starts = self.authorships.profiles.authorship_starts
        listed = count_columns(starts, self.authorships.as_given(groups), int(groups.max()) + 1)
        return with_data(listed, np.diff(starts)[entry_rows(listed)] <= most)

    @cached_property
    def _entities_on_records(self) -> Matrix:
        return self.on_records(self.entities)

    @cached_property
    def coauthor_idf(self) -> NDArray[np.float64]:
        return idf(self._entities_on_records)

    def coauthors(self, members: Ints) -> Matrix:
        """(members, entities)"""
        listed = self._entities_on_records[self.authorships.records[members]]
        return with_data(listed, listed.indices != self.entities[members][entry_rows(listed)])

    def rows(self, members: Ints) -> dict[str, Matrix]:
        """Each trait as a matrix with a row for each member. Those that no record has may be left out."""
        records, coauthors = self.authorships.records[members], self.coauthors(members)
        venues, venue_words = self._venues
        rows = {
            "entities": one_hot(self.entities[members], len(self.crowd)),
            "coauthors": coauthors,
            "families": coauthors @ self._families,
            "titles": self._titles[records],
            "venues": venue_words[venues[records]],
        }
        rows |= {name: matrix[members] for name, matrix in self._given.items()}
        return rows | (sightings(self.authorships, members, self.web) if self.web else {})

    def habits(self, members: Ints) -> NDArray[np.float64]:
        """A column for each of `HABITS`. NaN where the record does not show it."""
        starts, records = self.authorships.profiles.authorship_starts, self.authorships.records[members]
        team, place = np.diff(starts)[records], self.authorships.places[members] - starts[records]
        coauthors, shared = self.coauthors(members), np.where(team > 1, 1, np.nan)
        count = np.maximum(np.diff(coauthors.indptr), 1) * shared
        busy = np.log1p(np.bincount(self.entities) * self.distinctiveness)
        columns = [
            (place == 0) * shared,
            (place == team - 1) * shared,
            self._eras[records],
            coauthors @ (1 - self.distinctiveness) / count,
            team,
            coauthors @ busy / count,
            self._crowded_years[members],
        ]
        return np.column_stack(columns)

    @cached_property
    def looseness(self) -> float:
        """How often one person's successive records share no coauthor, going by the rare names.

        An actor's films seldom do, so there it says little that two records have nothing in common.
        """
        teams = np.diff(self._entities_on_records.indptr)[self.authorships.records]
        rare = np.flatnonzero((self.crowd[self.entities] < RARE / 2) & (teams > 1))
        ones, others = chains(self.entities[rare], rare)
        step = 1 + len(ones) // _SAMPLE
        ours, theirs = self.coauthors(ones[::step]), self.coauthors(others[::step])
        pairs = np.arange(ours.shape[0])
        apart = dots(ours, pairs, theirs, pairs) == 0
        return float((apart.sum() + 5) / (len(apart) + 10))

    @cached_property
    def _eras(self) -> NDArray[np.float64]:
        """By record: the share of the records that are older. A sparse decade is as wide as a busy year."""
        years = self.authorships.profiles.years
        known = np.sort(years[~np.isnan(years)])
        places = np.searchsorted(known, years, "left") + np.searchsorted(known, years, "right")
        return np.where(np.isnan(years), np.nan, places / max(2 * len(known), 1))

    @cached_property
    def _crowded_years(self) -> NDArray[np.float64]:
        """By authorship: how much more ambiguous the names of its year are than those of all years."""
        eras = self._eras[self.authorships.records]
        years, doubt = renumbered(eras), 1 - self.distinctiveness[self.entities]
        excess = np.bincount(years, doubt / doubt.mean() - 1) / (np.bincount(years) + 100)
        return np.where(np.isnan(eras), np.nan, excess[years])

    @cached_property
    def _families(self) -> Matrix:
        """(entities, surnames). Coauthors' surnames hint at a country, and outlast a change of initials."""
        families = one_hot(numbered(self.crowds.families[self.main_names].tolist()))
        return with_data(families, idf(self._entities_on_records @ families)[families.indices])

    @cached_property
    def _titles(self) -> Matrix:
        """(records, stems), with rows of unit length."""
        profiles = self.authorships.profiles
        fields = [field for field in _TOPIC_FIELDS if field in profiles.fields]
        counts, words = count_tokens(
            " ".join([record.fields.get(field, "") for field in fields]) for record in profiles.records
        )
        stems = counts @ one_hot(numbered(word[:_STEM] for word in words))
        return unit_rows(with_data(stems, idf(stems)[stems.indices] ** 1.5))

    @cached_property
    def _venues(self) -> tuple[Ints, Matrix]:
        """Each record's venue, and each venue's words."""
        texts = [record.fields.get("venue", "") for record in self.authorships.profiles.records]
        venues = numbered(texts)
        counts, words = count_tokens(dict.fromkeys(texts))
        plain = np.array([not word[0].isdecimal() for word in words], np.bool_)  # not "2019" or "12th"
        holders = np.bincount(counts.indices, np.bincount(venues)[entry_rows(counts)], len(words))
        return venues, with_data(counts, (np.log(len(texts) / holders + 0.1) * plain)[counts.indices])

    @cached_property
    def _given(self) -> dict[str, Matrix]:
        """What authorships carry themselves: the words of affiliations, and ids other than ORCIDs."""
        given = {}
        holders, texts = self.authorships.carried("affiliations")
        if texts:
            words = count_tokens(dict.fromkeys(texts)).matrix
            words = unit_rows(with_data(words, idf(words)[words.indices] ** 2))[numbered(texts)]
            given["affiliations"] = unit_rows(one_hot(holders, len(self.entities)).T.tocsr() @ words)
        holders, schemes, numbers = self.other_ids
        for scheme in np.unique(schemes):
            ids = np.full(len(self.entities), -1)
            ids[holders[schemes == scheme]] = numbers[schemes == scheme]
            given[f"id {scheme}"] = one_hot(ids)
        return given

    @cached_property
    def usual_affiliation(self) -> NDArray[np.float64]:
        """The mean of the affiliations' rows."""
        rows = self._given["affiliations"]
        return np.asarray(rows.sum(axis=0) / max(1, np.count_nonzero(np.diff(rows.indptr))))
