import json

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from indexer.errors import InputError
from linker.learning.trees import Trees, load_model, save_model


@pytest.fixture(scope="module")
def fitted():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(600, 3)).astype(np.float32)
    labels = matrix[:, 0] * matrix[:, 1] + random.normal(size=600) / 2 > 0
    matrix[random.random(matrix.shape) < 0.15] = np.nan
    evidence = dict(zip("abc", matrix.T, strict=True))
    return Trees.fit(evidence, labels, max_iter=20), evidence, matrix, labels


def test_saved_trees_score_as_scikit_learn_does(fitted, tmp_path):
    trees, evidence, matrix, labels = fitted
    save_model(tmp_path / "model.json", "a test", {"only": trees})
    loaded = load_model(tmp_path / "model.json", "a test")[0]["only"]
    theirs = HistGradientBoostingClassifier(max_iter=20, random_state=0).fit(matrix, labels)
    assert loaded.log_odds(evidence) == pytest.approx(theirs.decision_function(matrix), abs=1e-3)


def test_explanation_adds_up_to_the_score(fitted):
    trees, evidence, *_ = fitted
    prior, parts = trees.explain(evidence)
    assert prior + sum(parts.values()) == pytest.approx(trees.log_odds(evidence), abs=1e-4)


def test_tree_that_points_outside_itself_is_refused(fitted, tmp_path):
    save_model(path := tmp_path / "model.json", "a test", {"only": fitted[0]})
    content = json.loads(path.read_text())
    content["trees"]["only"]["nodes"]["left"][0] = 10**6
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match="damaged"):
        load_model(path, "a test")
