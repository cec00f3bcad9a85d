import random
from itertools import combinations

import pytest

from indexer.errors import InputError
from linker.review.decisions import Decisions, Move, read_decisions, write_decisions


def pairs(*rows):
    return [dict(zip(["name_a", "name_b", "decision"], row.split(), strict=True)) for row in rows]


def matches(*rows):
    return [dict(zip(["left_id", "right_id", "decision"], row, strict=True)) for row in rows]


def test_every_kind_of_decision_round_trips(tmp_path):
    decisions = Decisions(
        names={("=SUM(A1)", 'O\'Neil, "Pat"'): True, ("'=x", "王伟"): False},
        rows={("-1", "@r"): True, ("2", ""): False},
        moves={("p1", "Wei Wang"): Move("P7", ("p2", "W. Wang")), ("p3", "Wei Wang"): Move("new")},
        pins=[("+Ann", ""), ("Wei Wang", "P7")],
    )
    write_decisions(decisions, tmp_path / "decisions.csv")
    assert "'=SUM(A1)" in (tmp_path / "decisions.csv").read_text("utf-8")
    assert read_decisions(tmp_path / "decisions.csv") == decisions == read_decisions(decisions)


def test_an_empty_export_holds_no_decisions(tmp_path):
    write_decisions(Decisions(), tmp_path / "decisions.csv")
    assert read_decisions(None, tmp_path / "decisions.csv") == Decisions()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_spreadsheet_gives_the_same_decisions(tmp_path, encoding):
    text = "My review\n\nName A;Name B;Decision;Note\nMüller;Mueller; Merge ;sure\n;;;\nB;A;NO;\nC;D;;\n"
    (tmp_path / "d.csv").write_text(text, encoding, newline="\r\n")
    assert read_decisions(tmp_path / "d.csv").names == {("Mueller", "Müller"): True, ("A", "B"): False}


def test_only_the_edited_rows_of_a_result_count(tmp_path):
    (tmp_path / "links.csv").write_text(
        "name_a,name_b,probability,decision,suggested\n"
        "A,B,0.9,Merge,merge\nB,C,0.5,merge,review\nA,C,0.1,separate,separate\nC,D,0.5,review,review\n"
    )
    (tmp_path / "matches.csv").write_text(
        "left_id,right_id,decision,suggested,suggested_id\n1,7,merge,merge,7\n2,9,merge,merge,8\n"
    )
    assert read_decisions(tmp_path / "links.csv").names == {("B", "C"): True}
    assert read_decisions(tmp_path / "matches.csv").rows == {("2", "9"): True}


def test_a_contradiction_is_named_with_its_rows(tmp_path):
    (tmp_path / "d.csv").write_text("name_a,name_b,decision\nA,B,merge\n\nC,B,merge\nA,C,separate\n")
    with pytest.raises(InputError) as error:
        read_decisions(tmp_path / "d.csv")
    file = tmp_path / "d.csv"
    assert str(error.value).splitlines()[1].strip() == (
        f'"A" is "B" ({file}, row 2) and "B" is "C" ({file}, row 4), but "A" is not "C" ({file}, row 5)'
    )


@pytest.mark.parametrize(
    "rows",
    [
        pairs("A B merge", "B A separate"),
        matches(("1", "7", "merge"), ("1", "8", "merge")),
        matches(("1", "7", "merge"), ("1", "", "separate")),
        [{"decision": "move", "record_id": "p", "name": "A", "person": person} for person in "12"],
        [{"decision": "pin", "name": name, "person": "1"} for name in "AB"],
    ],
)
def test_two_answers_contradict_in_one_file_and_the_later_wins_across_two(rows):
    with pytest.raises(InputError, match=r"row 2\), but .*row 3\)"):
        read_decisions(rows)
    assert read_decisions(rows[:1], rows[1:]) == read_decisions(rows[1:])


def test_later_merges_overrule_a_separation_only_when_they_alone_cross_it():
    assert read_decisions(pairs("A C separate"), pairs("A B merge", "B C merge")).names == {
        ("A", "B"): True,
        ("B", "C"): True,
    }
    with pytest.raises(InputError, match="contradict"):
        read_decisions(pairs("A C separate", "A B merge"), pairs("B C merge"))


def test_undo_takes_back_an_earlier_decision_and_review_does_not():
    earlier = [*pairs("A B merge", "C D separate"), {"decision": "pin", "name": "A"}]
    later = [*pairs("B A undo", "C D review"), {"decision": "undo", "name": "A"}]
    assert read_decisions(earlier, later) == Decisions(names={("C", "D"): False})


@pytest.mark.parametrize("seed", range(40))
def test_decisions_are_refused_exactly_when_no_grouping_satisfies_them(seed):
    chance = random.Random(seed)
    claims = {pair: chance.random() < 0.6 for pair in chance.sample(list(combinations("ABCDEFG", 2)), 6)}
    group = {name: name for name in "ABCDEFG"}
    for (a, b), same in claims.items():
        if same:
            group = {name: group[a] if label == group[b] else label for name, label in group.items()}
    rows = pairs(*(f"{a} {b} {'merge' if same else 'separate'}" for (a, b), same in claims.items()))
    if all((group[a] == group[b]) == same for (a, b), same in claims.items()):
        assert read_decisions(rows).names == claims
    else:
        with pytest.raises(InputError, match="contradict"):
            read_decisions(rows)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"name_a": "A", "name_b": "B", "decision": "mrege"}, 'row 2: "mrege" is no decision'),
        ({"name_a": "A", "decision": "merge"}, "needs name_a and name_b"),
        ({"name_a": "A", "name_b": "A", "decision": "separate"}, "move its authorships"),
        ({"left_id": "1", "decision": "merge"}, "needs a right_id"),
        ({"record_id": "1", "name": "A", "decision": "move"}, "a move needs"),
        ({"decision": "pin"}, "a pin needs"),
        ({"name_a": "A", "name_b": "B"}, 'no column "decision"'),
    ],
)
def test_a_bad_row_is_explained(row, message):
    with pytest.raises(InputError, match=message):
        read_decisions([row])
