import numpy as np
import pytest

from linker.people.joining import Marks, join
from linker.people.matrices import places_in_group


def plain_join(size, pairs, marks):
    groups = list(range(size))
    for one, other in pairs:
        said = {
            (question, answer)
            for holder, question, answer in marks
            if groups[holder] in (groups[one], groups[other])
        }
        if len(said) == len(dict(said)):
            groups = [groups[one] if group == groups[other] else group for group in groups]
    return [list(dict.fromkeys(groups)).index(group) for group in groups]


@pytest.mark.parametrize("seed", range(30))
def test_join_agrees_with_joining_one_pair_at_a_time(seed):
    random = np.random.default_rng(seed)
    pairs = random.integers(25, size=(20, 2))
    marks = Marks(random.permutation(25)[:12], random.integers(3, size=12), random.integers(3, size=12))
    assert join(25, *pairs.T, marks).tolist() == plain_join(25, pairs, list(zip(*marks, strict=True)))


def test_places_in_group_agree_with_sorting():
    random = np.random.default_rng(0)
    groups, values = random.integers(5, size=100), random.integers(9, size=100) / 4
    ahead = [
        sum(groups[j] == groups[i] and (values[j], -j) > (values[i], -i) for j in range(100))
        for i in range(100)
    ]
    assert places_in_group(groups, values).tolist() == ahead
