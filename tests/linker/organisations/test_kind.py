import logging

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linker
from indexer.errors import InputError
from indexer.workers import Workers
from linker.methods.base import Pairs
from linker.organisations.kind import Organisation
from linker.organisations.parsing import Role, parse
from linker.organisations.recognition import kind_for
from linker.profiles import Profiles

KIND = Organisation()
PEOPLE = ["Jeffrey D. Ullman", "WANG Y", "Li, Wei", "Richard Branch", "Ann Bank", "山田太郎", "Ofer Press"]


@pytest.mark.parametrize(
    ("name", "main"),
    [
        ("Acme, Inc.", "acme"),
        ("Thales S.A.S.", "thales"),
        ("Institute of Physics SAS", "institute physics sas"),
        ("Fuji Co., Ltd. (Japan)", "fuji"),
        ("The Limited", "the limited"),
        ("Proceedings of the 5th Workshop on Parsing 2019", "workshop parsing"),
        ("Hospital 12 de Octubre", "hospital 12 octubre"),
        ("M.I.T.", "mit"),
    ],
)
def test_legal_forms_links_and_editions_are_set_aside(name, main):
    assert " ".join(word.text for word in parse(name) if word.role == Role.MAIN) == main


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ("University of Oxford", "Department of Physics, University of Oxford", True),
        ("Universität Wien", "Faculty of Law, University of Vienna", True),
        ("Oxford University", "Oxford University Press", True),
        ("Leiden University", "Leiden University Medical Center", True),
        ("St Mary's Hospital", "Dept. of Surgery, St Mary's Hospital", True),
        ("Université Paris 7", "Université Paris XIII", True),
        ("Université Paris 7", "Université Paris VII", False),
        ("Institute of Physics", "Institute of Physics of the Czech Academy of Sciences", False),
        ("Office of Science", "Department of Energy Office of Science", False),
        ("3rd Workshop on Parsing", "4th Workshop on Parsing", False),
    ],
)
def test_a_part_clashes_with_its_parent_but_not_with_its_own_longer_name(one, other, clash):
    assert KIND.clash(one, other) == KIND.clash(other, one) == clash


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.text("abcABC 12.,(&-éжシャ大学ا", max_size=30) | st.text(max_size=200),
        min_size=2,
        max_size=2,
        unique=True,
    )
)
def test_any_two_strings_compare_the_same_in_either_order(names):
    columns = KIND.compare(Pairs(Profiles(extra_names=names), np.array([0, 1]), np.array([1, 0])), Workers(1))
    assert columns.keys() == KIND.directions.keys()
    for column in columns.values():
        assert column[0] == column[1]
    assert KIND.describe(*names)


def test_link_groups_an_organisations_names_and_keeps_its_parts_apart():
    groups = [
        ["Acme, Inc.", "ACME Incorporated", "Acme"],
        ["University of Oxford", "Oxford University", "Univ. of Oxford"],
        ["Department of Physics, University of Oxford", "Dept. of Physics, Oxford University"],
        ["Department of Chemistry, University of Oxford"],
        ["Oxford Brookes University"],
        ["Massachusetts Institute of Technology", "Mass. Inst. of Technology", "MIT"],
        ["Universidad de Granada", "University of Granada"],
        ["Zenith, Inc."],
    ]
    rows = linker.link(
        [name for group in groups for name in group], kind="organisation", jobs=1
    ).entities.to_pylist()
    found = {frozenset(row["name"] for row in rows if row["entity"] == one["entity"]) for one in rows}
    assert found == set(map(frozenset, groups))
    assert {row["canonical"] for row in rows if row["name"] == "MIT"} == {
        "Massachusetts Institute of Technology"
    }


@pytest.mark.parametrize(
    "names",
    [
        ["Acme, Inc.", "Zenith Ltd", "Globex"],
        ["Universität Wien", "Hôpital Necker", "Politecnico di Torino", "Museo del Prado"],
        ["ACL 2019", "EMNLP", "COLING"],
        ["東京大学", "株式会社日立製作所"],
    ],
)
def test_a_list_that_is_not_people_needs_its_kind_stated(names, caplog):
    with pytest.raises(
        InputError, match=r"list.csv does not look like a list of people.*--kind organisation"
    ):
        kind_for(None, names, "list.csv")
    assert kind_for("Organization", names).name == "organisation"
    assert not caplog.records
    with caplog.at_level(logging.WARNING):
        assert kind_for("person", names).name == "person"
    assert "as asked" in caplog.text


def test_people_with_a_few_corporate_authors_are_people():
    assert kind_for(None, [*PEOPLE, "National Research Council", "WHO"]).name == "person"
