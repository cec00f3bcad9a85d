"""Ids that last. A new person's id comes from their first authorship; a known person inherits theirs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from indexer.errors import InputError
from linker.blocking import Ints
from linker.people.authorships import Authorships, Hashes, hashed, mixed
from linker.people.joining import firsts
from linker.people.previous import Previous
from linker.review.decisions import Move

_DIGITS = np.frombuffer(b"0123456789bcdfghjkmnpqrstvwxyz", np.uint8)  # no vowels, so no words
_LENGTH = 10
NEW = (
    "new"  # a move to this makes a person of its own; any other unknown id makes one person of all its moves
)


def spell_ids(hashes: Hashes) -> list[str]:
    """The leading "p" stops a spreadsheet from reading an id as a number or a date."""
    base = np.uint64(len(_DIGITS))
    letters = np.full((len(hashes), _LENGTH + 1), ord("p"), np.uint8)
    letters[:, 1:] = _DIGITS[hashes[:, None] // base ** np.arange(_LENGTH, dtype=np.uint64) % base]
    ids: list[str] = letters.view(f"S{_LENGTH + 1}").ravel().astype(str).tolist()
    return ids


class Register:
    """Gives each authorship its person's id, and remembers where retired ids went."""

    def __init__(self, authorships: Authorships, previous: Previous, before: Sequence[str]) -> None:
        self._authorships, self._previous, self._before = authorships, previous, before
        self._earlier = {*previous.redirects, *(person for _, _, person in previous.rows)}
        self._taken = set(self._earlier)
        self._heirs: dict[str, int] = {}  # by earlier id: the group that got most of its authorships
        self._anchors: dict[str, int] = {}
        self._ids: list[str] = []  # by group
        self.people: list[str] = []  # by authorship

    def assign(self, groups: Ints, moves: Mapping[tuple[str, str], Move]) -> None:
        self._groups = groups
        moved = self._locate(moves)
        kept = self._inherit(groups, moved)
        minted = spell_ids(self._authorships.fingerprints[firsts(groups)])
        self._ids = [kept.get(group) or self._unused(person) for group, person in enumerate(minted)]
        self._current = set(self._ids)
        self.people = [self._ids[group] for group in groups.tolist()]
        self._move(moved)

    def current(self, person: str) -> str:
        """Today's id for one that was given out at any time; "" if that person is gone or never was."""
        if person in self._current:
            return person
        person = self._previous.redirects.get(person) or person
        if person in self._heirs:
            return self._ids[self._heirs[person]]
        if person in self._taken:
            return person if person in self._current else ""
        if not self._anchors:  # an id from a run that was not given as the previous one
            prints = spell_ids(self._authorships.fingerprints)
            self._anchors = dict(zip(prints, self._groups.tolist(), strict=True))
        return self._ids[self._anchors[person]] if person in self._anchors else ""

    def knows(self, person: str) -> bool:
        return person in self._taken or bool(self.current(person))

    def redirects(self) -> dict[str, str]:
        """Every id that is no longer in use, with the one that took its place, or ""."""
        live = set(self.people)
        went: dict[str, Counter[str]] = defaultdict(Counter)
        for old, new in zip(self._before, self.people, strict=False):
            if old and old not in live:
                went[old][new] += 1
        redirects = {}
        for retired in sorted(self._earlier - live):
            last = self._previous.redirects.get(retired) or retired
            heir = went[last].most_common(1)[0][0] if last in went else self.current(last)
            redirects[retired] = heir if heir in live else ""
        return redirects

    def _unused(self, person: str) -> str:
        while person in self._taken:
            (person,) = spell_ids(mixed(hashed([person])))
        self._taken.add(person)
        return person

    def _inherit(self, groups: Ints, moved: dict[int, Move]) -> dict[int, str]:
        """An id goes where most of its authorships went. A group keeps the id that it has most of."""
        shares = Counter(
            (person, group)
            for number, (person, group) in enumerate(zip(self._before, groups.tolist(), strict=False))
            if person and number not in moved
        )
        kept: dict[int, str] = {}
        given: set[str] = set()
        for person, group in [pair for pair, _ in shares.most_common()] + self._by_name(groups):
            self._heirs.setdefault(person, group)
            if group not in kept and person not in given:
                kept[group] = person
                given.add(person)
        return kept

    def _by_name(self, groups: Ints) -> list[tuple[str, int]]:
        """For people whose record ids have all changed: the one new group with their name."""
        seen = set(self._before)
        lost = sorted({(person, name) for _, name, person in self._previous.rows if person not in seen})
        if not lost:
            return []
        known = {group for group, person in zip(groups.tolist(), self._before, strict=True) if person}
        bearers = {
            name: set(groups[self._authorships.named(name)].tolist()) - known
            for name in {name for _, name in lost}
        }
        claims = Counter(name for _, name in lost)
        return [(person, *bearers[name]) for person, name in lost if len(bearers[name]) == claims[name] == 1]  # type: ignore[misc]

    def _locate(self, moves: Mapping[tuple[str, str], Move]) -> dict[int, Move]:
        """In an update, a move whose record has left the list is let go."""
        located = {}
        for (record_id, name), move in moves.items():
            if (number := self._authorships.find(record_id, name)) is not None:
                located[number] = move
            elif not self._before:
                raise InputError(
                    f'the decisions move "{name}" on record {record_id}, '
                    "but no record with that id has that name"
                )
        return located

    def _move(self, moved: dict[int, Move]) -> None:
        if not moved:
            return
        labelled: dict[object, str] = {}
        staying = {person for number, person in enumerate(self.people) if number not in moved}
        likes = {number: self._authorships.find(*move.like) for number, move in moved.items() if move.like}
        for number in sorted(moved, key=lambda number: likes.get(number) is not None):
            target, like = moved[number].person, likes.get(number)
            label = number if target.lower() in (NEW, "") else target
            if like is not None and like != number:
                person = self.people[like]
            elif self.knows(target):
                person = self.current(target) or target
            elif not (person := labelled.get(label, "")):
                old = self._before[number] if self._before else ""
                (fresh,) = spell_ids(mixed(self._authorships.fingerprints[[number]]))
                person = labelled[label] = old if old and old not in staying else self._unused(fresh)
            self.people[number] = person
            staying.add(person)
            self._current.add(person)
        self._check_records(moved)

    def _check_records(self, moved: dict[int, Move]) -> None:
        authorships, records = self._authorships, self._authorships.records
        near = np.flatnonzero(np.isin(records, records[list(moved)])).tolist()
        seats = Counter((records[number], self.people[number]) for number in near)
        for number in moved:
            if seats[records[number], self.people[number]] > 1:
                raise InputError(
                    f'the decisions move "{authorships.name(number)}" on record '
                    f"{authorships.record_id(number)} to {self.people[number]}, who is another author of "
                    "that record; move that one too, or drop this move"
                )
