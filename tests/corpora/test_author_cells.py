import random

import pytest

from corpora import read_records
from corpora.records import Columns
from indexer import InputError


def split(*cells, **columns):
    records = read_records([{"authors": cell} for cell in cells], Columns(**columns))
    return [[one.name for one in record.authorships] for record in records]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ullman, J.; Aho, A.", "Ullman, J.|Aho, A."),
        ("Ullman, J.;Aho, A.;", "Ullman, J.|Aho, A."),
        ("Jeff Ullman, Al Aho", "Jeff Ullman|Al Aho"),
        ("Jeff Ullman, Al Aho, and Ravi Sethi", "Jeff Ullman|Al Aho|Ravi Sethi"),
        ("Wei Zhang, Yang Liu and Hao Wu", "Wei Zhang|Yang Liu|Hao Wu"),
        ("Wei Zhang, Yang Liu, Hao Wu, Jun Li", "Wei Zhang|Yang Liu|Hao Wu|Jun Li"),
        ("Ullman, Jeffrey||Aho, Alfred", "Ullman, Jeffrey|Aho, Alfred"),
        ("Ullman, Jeffrey and Aho, Alfred V.", "Ullman, Jeffrey|Aho, Alfred V."),
        ("García Márquez, Gabriel José and Ullman, Jeff", "García Márquez, Gabriel José|Ullman, Jeff"),
        ("Ullman, J. D., Aho, A., & Sethi, R.", "Ullman, J. D.|Aho, A.|Sethi, R."),
        ("Ullman, Jeffrey, Aho, Alfred", "Ullman, Jeffrey|Aho, Alfred"),
        ("Ullman, Jeffrey, Alfred Aho, and Ravi Sethi", "Ullman, Jeffrey|Alfred Aho|Ravi Sethi"),
        ("Ullman J.D., Aho A.V.", "Ullman J.D.|Aho A.V."),
        ("Ullman JD, Aho AV.", "Ullman JD|Aho AV"),
        ("Ullman JD, Aho A.", "Ullman JD|Aho A"),
        ("Ullman, Jeffrey D.", "Ullman, Jeffrey D."),
        ("Ullman, Jeffrey David", "Ullman, Jeffrey David"),
        ("Ullman, JD, Aho, AV", "Ullman, JD|Aho, AV"),
        ("J. Ullman, A. Aho", "J. Ullman|A. Aho"),
        ("JEFF ULLMAN, AL AHO, RAVI SETHI", "JEFF ULLMAN|AL AHO|RAVI SETHI"),
        ("Fitzgerald, F. Scott", "Fitzgerald, F. Scott"),
        ("van der Berg, Anna Maria", "van der Berg, Anna Maria"),
        ("Van Durme, Benjamin", "Van Durme, Benjamin"),
        ("King, Martin Luther, Jr.", "King, Martin Luther, Jr."),
        ("King, Jr., Martin", "King, Jr., Martin"),
        ("Walter Sedelow, Jr., Sally Sedelow", "Walter Sedelow, Jr.|Sally Sedelow"),
        ("Twain, Mark, 1835-1910", "Twain, Mark, 1835-1910"),
        ("Fedotovich, G., V; Yudin, Yu, V", "Fedotovich, G., V|Yudin, Yu, V"),
        ("Mausam, Oren Etzioni, Dan Weld, Al Aho", "Mausam|Oren Etzioni|Dan Weld|Al Aho"),
        ("Jeff Ullman / Al Aho und Ravi Sethi", "Jeff Ullman|Al Aho|Ravi Sethi"),
        ("Jeff Ullman\nAl Aho", "Jeff Ullman|Al Aho"),
        ("Jeff\nUllman and Al Aho", "Jeff Ullman|Al Aho"),
        ("Jos&eacute; Ruiz; Al Aho", "Jos&eacute; Ruiz|Al Aho"),
        ("Jeff Ullman (Stanford, CA), Al Aho", "Jeff Ullman (Stanford, CA)|Al Aho"),
        ("['Ullman, Jeff', \"Tim O'Neil\"]", "Ullman, Jeff|Tim O'Neil"),
        ("王伟；李娜", "王伟|李娜"),
        ("王伟，李娜", "王伟|李娜"),
        ("Ullman, J., et al.", "Ullman, J."),
        ("Ullman, J.; Aho, A.; et al.", "Ullman, J.|Aho, A."),
        ("Jeff Ullman et al", "Jeff Ullman"),
        ("Jeff Ullman and others", "Jeff Ullman"),
        ("Sandy Anderson, Ofir Press, Kenneth Church", "Sandy Anderson|Ofir Press|Kenneth Church"),
        ("Council, John; Na, Li; Juan Soler Company", "Council, John|Na, Li|Juan Soler Company"),
    ],
)
def test_cell_splits_into_its_names(cell, expected):
    assert split(cell) == [expected.split("|")]


@pytest.mark.parametrize(
    "body",
    [
        "World Health Organization",
        "Food and Drug Administration",
        "Centers for Disease Control and Prevention",
        "National Institute of Allergy and Infectious Diseases",
        "University of California, Berkeley",
        "the ATLAS Collaboration",
        "Acme, Inc.",
        "Stanford NLP Group",
    ],
)
@pytest.mark.parametrize("separator", ["; ", " and ", "||", ", "])
def test_corporate_author_is_set_aside_whole(body, separator):
    (record,) = read_records([{"authors": separator.join(["Jeff Ullman", body, "Al Aho"])}])
    assert [one.name for one in record.authorships] == ["Jeff Ullman", "Al Aho"]
    assert record.corporate == (body,)


@pytest.mark.parametrize(
    "cell", ["", "et al.", "[No author name available]", "[Anonymous]", "N/A", "-", None]
)
def test_stand_in_is_nobody(cell):
    assert split(cell, "Al Aho") == [[], ["Al Aho"]]


def test_doubtful_comma_follows_the_rest_of_the_column():
    doubtful = "Quiroga Ruiz, Ximena Inés"
    assert split(doubtful, "Aho, A.; Ullman, J.")[0] == [doubtful]
    assert split("Wei Zhang, Yang Liu", "Hao Wu")[0] == ["Wei Zhang", "Yang Liu"]
    mixed = ["Aho, A.; Ullman, J.", "Jeff Ullman, Al Aho", "Hao Wu and Na Li"]
    assert split("Wei Zhang, Yang Liu", *mixed)[0] == ["Wei Zhang", "Yang Liu"]


def test_column_of_single_names_is_split_only_at_semicolons():
    (record,) = read_records([{"name": "Wei Zhang, Yang Liu and Co; Al Aho"}])
    assert [one.name for one in record.authorships] == ["Wei Zhang, Yang Liu and Co", "Al Aho"]


def test_doubtful_comma_with_no_evidence_is_refused_and_an_option_settles_it():
    with pytest.raises(InputError, match=r"row 1.*ambiguous.*--name-separator"):
        split("Wei Zhang, Yang Liu")
    assert split("Wei Zhang, Yang Liu", separator=",") == [["Wei Zhang", "Yang Liu"]]
    assert split("Wei Zhang, Yang Liu", separator="none") == [["Wei Zhang, Yang Liu"]]
    assert split("Sandra Li und Jo Wu", separator="und") == [["Sandra Li", "Jo Wu"]]


def test_organisations_are_neither_split_nor_set_aside():
    names = ["Acme, Inc.", "Food and Drug Administration"]
    records = read_records([{"authors": name} for name in names], kind="organisation")
    assert [one.name for record in records for one in record.authorships] == names
    with pytest.raises(InputError, match="--kind organisation"):
        split(*names)


@pytest.mark.parametrize("separator", ["; ", " and ", ", ", "||"])
@pytest.mark.parametrize("inverted", [False, True])
def test_real_author_lists_come_back_from_a_cell(data, anthology_authors, separator, inverted):
    lists = [
        [", ".join(name.rsplit(" ", 1)[::-1]) if inverted else name for name in names]
        for names in anthology_authors
    ]
    found = split(*map(separator.join, lists))
    assert sum(map(list.__eq__, found, lists)) >= 0.995 * len(lists)


@pytest.fixture(scope="module")
def anthology_authors(data):
    records = random.Random(0).sample(read_records(data / "anthology/records.jsonl.gz"), 1500)
    return [[one.name for one in record.authorships] for record in records]
