import random

import pytest


@pytest.fixture(scope="session")
def papers():
    """Made-up records whose network has hubs, several components and four venues."""

    def make(count=300, authors=400, seed=0):
        chance = random.Random(seed)
        return [
            {
                "id": f"p{number}",
                "authors": sorted(
                    {f"Ann Author{int(authors * chance.random() ** 2)}" for _ in range(chance.randint(1, 4))}
                ),
                "venue": chance.choice(["Alpha", "Beta", "Gamma", "Delta"]),
                "year": 2000 + 6 * number // count,
            }
            for number in range(count)
        ]

    return make
