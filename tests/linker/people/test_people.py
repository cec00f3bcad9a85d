import random
from collections import defaultdict

import pytest

import linker
from corpora.records import Authorship, Record
from indexer.errors import InputError
from linker.people.one_name import split_names

ANA, BEN = (("orcid", "0000-0002-1825-0097"),), (("orcid", "0000-0001-5109-3700"),)
FIELDS = {
    "ice": (
        "Journal of Glaciology",
        "glacier firn melt moraine crevasse calving",
        ["Tuuli Rautavaara", "Anders Nygaard", "Ingrid Solberg"],
    ),
    "cells": (
        "Protein Letters",
        "kinase folding ligand chaperone peptide enzyme",
        ["Farid Benali", "Hiroto Kuwabara", "Lucia Quiroga"],
    ),
}


def paper(id, *authors, title="", venue="", year=2020):
    authorships = tuple(Authorship(one) if isinstance(one, str) else one for one in authors)
    return Record(id, authorships, {"title": title, "venue": venue}, year)


def career(author, field, count, start=0):
    venue, words, colleagues = FIELDS[field]
    chances = {number: random.Random(f"{field}{number}") for number in range(start, start + count)}
    return [
        paper(
            f"{field}{number}",
            author,
            *chance.sample(colleagues, 2),
            title=" ".join(chance.sample(words.split(), 4)),
            venue=venue,
            year=2010 + number,
        )
        for number, chance in chances.items()
    ]


def run(records, **options):
    return linker.link(records, jobs=1, **options)


def ids(linked):
    return {(row["record_id"], row["name"]): row["person"] for row in linked.authorships.to_pylist()}


def bearers(linked, *names):
    people = defaultdict(set)
    for (record_id, name), person in ids(linked).items():
        if name in names:
            people[person].add(record_id)
    return sorted(map(sorted, people.values()))


def move(record_id, name, person):
    return {"decision": "move", "record_id": record_id, "name": name, "person": person}


def test_one_name_in_two_fields_is_two_people():
    records = career("Wei Wang", "ice", 8) + career("Wei Wang", "cells", 7)
    expected = [[f"cells{number}" for number in range(7)], [f"ice{number}" for number in range(8)]]
    assert bearers(run(records), "Wei Wang") == expected
    people, nobody = split_names(["WANG, Wei", "Nobody Here"], records)
    assert sorted(sorted(record.id for record in own) for own in people) == expected
    assert nobody == []


def test_a_stray_record_does_not_split_a_rare_name():
    stray = paper("stray", "Ilse Varnhagen", "Otto Brandl", title="Notes on teaching", venue="Campus News")
    assert len(bearers(run([*career("Ilse Varnhagen", "ice", 9), stray]), "Ilse Varnhagen")) == 1


def test_an_actor_whose_casts_never_repeat_stays_whole():
    chance = random.Random(0)

    def word():
        return "".join(chance.choice("bdgklmnprstv") + chance.choice("aeiou") for _ in range(4)).title()

    cast = [f"{word()} {word()}" for _ in range(300)]
    films = [
        paper(
            f"f{n}",
            *chance.sample(cast, 3),
            *["John Smith"] * (n % 10 == 0),
            title=word(),
            year=1960 + n // 8,
        )
        for n in range(300)
    ]
    people = defaultdict(set)
    for (_, name), person in ids(run(films)).items():
        people[name].add(person)
    assert [name for name, found in people.items() if len(found) > 1] == []


def test_a_bare_list_has_one_person_for_a_repeated_name_and_guesses_no_initial():
    names = ["Y. Wang", "Y. Wang", "Y. Wang", "John Smith", "Jane Smith", "J. Smith"]
    linked = run([Record(str(row), (Authorship(name),)) for row, name in enumerate(names)])
    assert bearers(linked, *names) == [["0", "1", "2"], ["3"], ["4"], ["5"]]


def test_an_initial_goes_to_john_on_one_record_and_to_jane_on_another():
    records = career("John Smith", "ice", 5) + career("Jane Smith", "cells", 5)
    found = ids(run(records + career("J. Smith", "ice", 1, 5) + career("J. Smith", "cells", 1, 5)))
    assert found["ice5", "J. Smith"] == found["ice0", "John Smith"]
    assert found["cells5", "J. Smith"] == found["cells0", "Jane Smith"] != found["ice0", "John Smith"]


def test_two_authorships_of_one_record_are_never_one_person():
    twice = paper("twice", Authorship("Yi Wang", ANA), Authorship("Yi Wang", ANA), "Anders Nygaard")
    linked = run([twice, *career("Yi Wang", "ice", 3)])
    assert len(set(linked.authorships["person"].to_pylist()[:3])) == 3
    assert linked.conflicts["conflict"].to_pylist() == ["one ORCID on two people"]


def test_different_orcids_part_one_name_and_the_other_records_follow_their_coauthors():
    records = [
        *career(Authorship("Ilse Varnhagen", ANA), "ice", 1), *career("Ilse Varnhagen", "ice", 1, 1),
        *career(Authorship("Ilse Varnhagen", BEN), "cells", 1), *career("Ilse Varnhagen", "cells", 1, 1),
    ]  # fmt: skip
    linked = run(records)
    assert bearers(linked, "Ilse Varnhagen") == [["cells0", "cells1"], ["ice0", "ice1"]]
    assert linked.conflicts["conflict"].to_pylist() == ["one name with different ORCIDs"]


def test_one_orcid_links_unlike_names_and_is_reported():
    linked = run([paper("a", Authorship("Mary Jones", ANA)), paper("b", Authorship("Karin Holm", ANA))])
    assert bearers(linked, "Mary Jones", "Karin Holm") == [["a", "b"]]
    assert linked.conflicts["conflict"].to_pylist() == ["one ORCID under clashing names"]


def test_other_author_ids_are_evidence_both_ways():
    def people(*numbers):
        author = [Authorship("Wang, Y.", (("scopus", number),)) for number in numbers]
        return len(bearers(run(career(author[0], "ice", 3) + career(author[1], "cells", 3)), "Wang, Y."))

    assert (people("1", "1"), people("1", "2")) == (1, 2)


def test_an_affiliation_decides_between_two_namesakes():
    north, south = (
        Authorship("Wei Wang", (), (place,)) for place in ("Skarvik Polar Institute", "Almenara College")
    )
    records = career(north, "ice", 8) + career(south, "cells", 8)
    for author, expected in (north, "ice0"), (south, "cells0"):
        found = ids(run([*records, paper("new", author, title="An obituary", year=2015)]))
        assert found["new", "Wei Wang"] == found[expected, "Wei Wang"]


def test_people_table_describes_each_person():
    full = Authorship("Ilse Varnhagen", ANA, ("Skarvik",))
    linked = run(career("I. Varnhagen", "ice", 3) + career(full, "ice", 2, 3))
    (row,) = (row for row in linked.people.to_pylist() if "Varnhagen" in row["preferred_name"])
    assert row == {
        "person": ids(linked)["ice0", "I. Varnhagen"],
        "preferred_name": "Ilse Varnhagen",
        "variants": ["I. Varnhagen", "Ilse Varnhagen"],
        "identifiers": ["orcid:0000-0002-1825-0097"],
        "affiliations": ["Skarvik"],
        "records": 5,
        "pinned": False,
    }


class TestDecisions:
    records = career("Wei Wang", "ice", 6) + career("Wei Wang", "cells", 6)

    def test_an_authorship_moves_to_a_known_or_a_new_person(self):
        target = ids(run(self.records))["cells0", "Wei Wang"]
        moves = [
            move("ice0", "Wei Wang", target),
            move("ice1", "Wei Wang", "new"),
            move("ice2", "Wang, Wei", "new"),
        ]
        linked = run(self.records, decisions=moves)
        assert ids(linked)["ice0", "Wei Wang"] == target
        assert bearers(linked, "Wei Wang")[1:] == [["ice1"], ["ice2"], ["ice3", "ice4", "ice5"]]

    def test_a_pin_names_one_bearer_only(self):
        person = ids(run(self.records))["ice0", "Wei Wang"]
        linked = run(
            self.records, decisions=[{"decision": "pin", "name": "Wang Wei (ice)", "person": person}]
        )
        assert [
            (row["person"], row["preferred_name"]) for row in linked.people.to_pylist() if row["pinned"]
        ] == [(person, "Wang Wei (ice)")]

    def test_impossible_decisions_are_refused(self):
        coauthor = ids(run(self.records))["ice0", self.records[0].authorships[1].name]
        for decision, cause in [
            (move("ice0", "Wei Wang", coauthor), "another author of that record"),
            (move("missing", "Wei Wang", "new"), "no record"),
            ({"decision": "pin", "name": "Wei", "person": "p0000000000"}, "nobody's id"),
        ]:
            with pytest.raises(InputError, match=cause):
                run(self.records, decisions=[decision])


class TestUpdates:
    records = career("Ilse Varnhagen", "ice", 4, 3) + career("Karin Holm", "cells", 3)

    def test_ids_outlast_older_records_and_removed_ones(self, tmp_path):
        before = ids(run(self.records, out=tmp_path))
        changed = self.records[1:] + career("Ilse Varnhagen", "ice", 2)
        linked = run(changed, previous=tmp_path)
        assert ids(linked)["ice0", "Ilse Varnhagen"] == before["ice3", "Ilse Varnhagen"]
        assert ids(run(changed))["ice0", "Ilse Varnhagen"] != before["ice3", "Ilse Varnhagen"]
        assert len(linked.changes) == len(linked.redirects) == 0

    def test_a_merge_redirects_the_smaller_id_in_every_later_run(self, tmp_path):
        before = ids(run(self.records, out=tmp_path / "1"))
        kept, retired = before["ice3", "Ilse Varnhagen"], before["cells0", "Karin Holm"]
        merge = {"name_a": "Ilse Varnhagen", "name_b": "Karin Holm", "decision": "merge"}
        second = run(self.records, previous=tmp_path / "1", decisions=[merge], out=tmp_path / "2")
        assert second.changes.to_pylist() == [
            {"change": "merge", "name": "Ilse Varnhagen", "before": [kept, retired], "after": [kept]}
        ]
        third = run(self.records, previous=tmp_path / "2", out=tmp_path / "3")
        assert third.redirects.to_pylist() == [{"retired": retired, "person": kept}]
        fourth = run(self.records, previous=tmp_path / "3", decisions=[merge | {"decision": "separate"}])
        assert fourth.changes["change"].to_pylist() == ["split"]
        assert ids(fourth)["ice3", "Ilse Varnhagen"] == kept != ids(fourth)["cells0", "Karin Holm"]

    def test_orcids_added_to_old_records_split_a_person(self, tmp_path):
        old = ids(run(self.records, out=tmp_path))["ice3", "Ilse Varnhagen"]
        first, second = (Authorship("Ilse Varnhagen", orcid) for orcid in (ANA, BEN))
        linked = run(
            career(first, "ice", 3, 3) + career(second, "ice", 1, 6) + self.records[4:], previous=tmp_path
        )
        (change,) = linked.changes.to_pylist()
        assert (change["before"], change["after"]) == ([old], [old, ids(linked)["ice6", "Ilse Varnhagen"]])

    def test_moves_and_pins_are_kept_until_undone(self, tmp_path):
        decisions = [
            move("ice3", "Ilse Varnhagen", "new"),
            {"decision": "pin", "name": "K. Holm", "person": ids(run(self.records))["cells0", "Karin Holm"]},
        ]
        before = ids(run(self.records, decisions=decisions, out=tmp_path))
        linked = run(self.records + career("Ilse Varnhagen", "ice", 1, 7), previous=tmp_path)
        assert before.items() <= ids(linked).items()
        assert "K. Holm" in linked.people["preferred_name"].to_pylist()
        undone = run(self.records, previous=tmp_path, decisions=[decisions[0] | {"decision": "undo"}])
        assert len(bearers(undone, "Ilse Varnhagen")) == 1

    def test_people_keep_their_ids_when_record_ids_change(self, tmp_path):
        before = run(self.records, out=tmp_path).people
        renumbered = [record._replace(id=f"row {row}", year=1999) for row, record in enumerate(self.records)]
        assert run(renumbered, previous=tmp_path).people.to_pylist() == before.to_pylist()

    def test_someone_who_left_is_retired_without_an_heir(self, tmp_path):
        gone = ids(run(self.records, out=tmp_path))["cells0", "Karin Holm"]
        assert {"retired": gone, "person": ""} in run(
            self.records[:4], previous=tmp_path
        ).redirects.to_pylist()
