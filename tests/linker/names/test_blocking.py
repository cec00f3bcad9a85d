from itertools import combinations, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.readers import read_records
from linker.blocking import join, sharing_a_key, unpack
from linker.names.person import Person
from linker.profiles import Profiles
from linker.split.labels import Variants
from linker.split.pooling import pool_names

KEYS = st.lists(st.integers(0, 6), max_size=25).map(lambda keys: np.array(keys, np.int64))


@settings(derandomize=True, deadline=None)
@given(KEYS, KEYS)
def test_joins_equal_brute_force(keys, asked):
    allowed = [at for at, key in enumerate(keys) if (keys == key).sum() <= 4]
    found = zip(*unpack(sharing_a_key(keys, np.arange(len(keys)), 4)), strict=True)
    assert sorted(found) == [(a, b) for a, b in combinations(allowed, 2) if keys[a] == keys[b]]
    found = zip(*join(asked, keys, 4), strict=True)
    assert sorted(found) == [(a, b) for a, b in product(range(len(asked)), allowed) if asked[a] == keys[b]]


def test_pairs_grow_in_step_with_the_bearers_of_one_surname():
    syllables = [
        a + b for a in "bdfghjklmnpqrstwxyz" for b in ["ai", "an", "ang", "ei", "en", "ing", "ong", "u"]
    ]
    names = [f"{(a + b).title()} Wang" for a, b in product(syllables, repeat=2)]
    names += [f"{letter}. Wang" for letter in "BDFGHJKLMNPQRSTWXYZ"]
    assert len(Person().block(Profiles((), names))) < 15 * len(names)


def test_real_variants_are_blocked_together(data):
    pools = pool_names(read_records(data / "anthology/records.jsonl.gz"), Person())
    pairs = Person().block(pools.profiles)
    members = {}
    for name, entity in Variants.read(data / "anthology/variants.tsv").entities.items():
        members.setdefault(entity, []).append(name)
    pool = dict(zip(pools.names, pools.pools.tolist(), strict=True))
    gold = {
        pair for names in members.values() for pair in combinations(sorted({pool[name] for name in names}), 2)
    }
    assert len(
        gold & set(zip(pairs.canonical.tolist(), pairs.candidate.tolist(), strict=True))
    ) >= 0.97 * len(gold)
    assert len(pairs) < len(pools.names)
