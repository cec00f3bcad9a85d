import numpy as np
import pytest
from scipy import sparse

from linker.nearest import BUDGET, nearest
from linker.vectors import unit_rows


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("grouped", [False, True])
def test_nearest_rows_are_those_of_the_full_product(seed, grouped):
    random = np.random.default_rng(seed)
    asked, offered = (
        unit_rows(sparse.csr_array(random.random((rows, 40)) * (random.random((rows, 40)) < 0.1)))
        for rows in (30, 80)
    )
    groups = (random.integers(-1, 3, 30), random.integers(-1, 3, 80)) if grouped else None
    products = (asked @ offered.T).toarray()
    if grouped:
        products *= (groups[0][:, None] == groups[1]) & (groups[1] >= 0)
    rows, found, scores = nearest(asked, offered, 3, groups)
    assert scores == pytest.approx(products[rows, found], abs=1e-6)
    for row, own in enumerate(products):
        assert scores[rows == row] == pytest.approx(np.sort(own[own > 0])[::-1][:3], abs=1e-6)


def test_a_rare_column_is_read_before_one_that_every_row_has():
    offered = np.tile([1.0, 0], (3 * BUDGET, 1))
    offered[-1, 1] = 1
    assert nearest(sparse.csr_array([[1.0, 1]]), sparse.csr_array(offered), 1)[1].tolist() == [3 * BUDGET - 1]
