import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linker.names.parse import parse_name, spelling
from linker.names.person import Person
from linker.names.words import Relation, differ_in_gender, relate, skeleton, skeletons


@pytest.mark.parametrize(
    ("name", "given_names", "surname", "suffix"),
    [
        ("Ullman, J. D.", "j d", "ullman", ""),
        ("Ullman JD", "j d", "ullman", ""),
        ("David MW Powers", "david m w", "powers", ""),
        ("Waals, Johannes van der", "johannes", "van der waals", ""),
        ("van der Waals, Johannes", "johannes", "van der waals", ""),
        ("King, Martin Luther, Jr.", "martin luther", "king", "jr"),
        ("King, Jr., Martin Luther", "martin luther", "king", "jr"),
        ("Robert Downey Junior", "robert", "downey", "jr"),
        ("Marta Costa-jussà", "marta", "costa jussa", ""),
        ("J.-P. Chanod", "j p", "chanod", ""),
        ("Dr. Patrick O'Neil, PhD", "patrick", "oneil", ""),
        ("Twain, Mark, 1835-1910", "mark", "twain", "1835"),
        ("FranÃ§ois Yvon", "francois", "yvon", ""),
        ("Иван Петров", "ivan", "petrov", ""),
        ("王小明", "xiaoming", "wang", ""),
        ("Wei LI", "wei", "li", ""),
        ("Mausam", "", "mausam", ""),
    ],
)
def test_name_is_read_into_its_parts(name, given_names, surname, suffix):
    parsed = parse_name(name)
    assert (" ".join(parsed.given), parsed.surname, parsed.suffix) == (given_names, surname, suffix)


@pytest.mark.parametrize(
    ("one", "other", "relation"),
    [
        ("muller", "mueller", Relation.RESPELLED),
        ("yuri", "iurii", Relation.RESPELLED),
        ("nicholas", "nicolas", Relation.RESPELLED),
        ("ohtani", "otani", Relation.RESPELLED),
        ("bill", "william", Relation.NICKNAME),
        ("paco", "francisco", Relation.NICKNAME),
        ("kr", "kumar", Relation.SHORTENED),
        ("j", "jeffrey", Relation.INITIAL),
        ("piperdis", "piperidis", Relation.TYPO),
        ("john", "jane", Relation.NONE),
    ],
)
def test_words_relate_alike_in_both_orders(one, other, relation):
    assert relate(one, other) == relate(other, one) == relation


def test_gender_is_told_from_a_slip():
    assert all(
        differ_in_gender(*pair.split()) for pair in ["daniel daniela", "maria mario", "petrov petrova"]
    )
    assert not any(differ_in_gender(*pair.split()) for pair in ["daniel danial", "maria maria", "anna hanna"])


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ("John Smith", "Jane Smith", True),
        ("John A. Smith", "John B. Smith", True),
        ("Ken Griffey Jr.", "Ken Griffey Sr.", True),
        ("Smith, John, 1900-1950", "Smith, John, 1962-", True),
        ("Wei Wang 0001", "Wei Wang", True),
        ("J. Smith", "Jane Smith", False),
        ("A. Hartley", "Tony Hartley", False),
        ("Susan Warwick", "Susan Armstrong", False),
    ],
)
def test_clash_needs_given_names_that_cannot_agree(one, other, clash):
    assert Person().clash(one, other) == Person().clash(other, one) == clash


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aceihjoustyzm", min_size=1, max_size=9), max_size=6))
def test_a_word_has_one_skeleton_whatever_stands_beside_it(words):
    together = skeletons(words)
    assert together == [skeletons([word])[0] for word in words] == [*map(skeleton, words)]


AWKWARD = st.text() | st.text("Aab.,-' ()Ã©王JRr19\n\ud800", max_size=30)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(AWKWARD, AWKWARD)
def test_any_text_parses_and_compares(one, other):
    assert all(word and " " not in word for word in parse_name(one).words)
    assert Person().describe(spelling(one), spelling(other))
