"""The learned judge of two groups of authorships, and the evidence that it was never trained on."""

from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints
from linker.learning.trees import Trees, load_model, save_model
from linker.people.crowding import RARE
from linker.people.evidence import Evidence
from linker.people.groups import Groups

SHIPPED = Path(__file__).with_name("model.json")
READINGS = "first reading", "second reading"

# The training data has neither ids nor affiliations, so these log-odds are set and not learned.
_SAME_ID, _OTHER_ID = 8.0, -4.0  # some services give one author two ids
_MOVED = 0.3  # the share of a person's pairs of records that have unrelated affiliations
_PRESUMED = 2.0  # that one name is one person, if it is rare or if there is nothing to read
_NEVER = -20.0
# Log-odds against, for each log of the smaller group's records, when two groups have no coauthor in common
_CROWDED = (
    0.4  # under a common name: 0.3 to 0.6 keep two prolific Yang Lius apart, at 0.0005 of error on initials
)
_OTHER_FIELD = 2.5  # under any name, if they have no topic or place in common either


@dataclass(frozen=True, eq=False)
class Model:
    """A `linker.people.clustering.Judge`, with trees for each of `READINGS`."""

    trees: dict[str, Trees]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls(load_model(path, "people")[0])

    def save(self, path: Path, **notes: Any) -> None:
        save_model(path, "people", self.trees, **notes)

    def __call__(
        self, reading: int, evidence: Evidence, groups: Groups, large: Ints, small: Ints
    ) -> NDArray[np.float64]:
        odds = self.trees[READINGS[reading]].log_odds(evidence)
        one_name = evidence["same name"] > 0
        rare = one_name & (evidence["crowd anywhere"] < RARE)
        odds[rare] = np.logaddexp(odds[rare], _PRESUMED)
        odds -= _strangeness(evidence)
        unread = np.isnan(evidence["titles"]) & np.isnan(evidence["coauthors"])
        odds[unread] = np.where(one_name, _PRESUMED, -_PRESUMED)[unread]
        given = _given(evidence)
        direct = (evidence["shared coauthors"] > 0) | (given > _PRESUMED)
        return np.where(one_name | direct | (evidence["spelled names"] == 0), odds + given, _NEVER)


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED)


def _strangeness(evidence: Evidence) -> NDArray[np.float64]:
    """How odd it would be for one person to have two long runs of records with nothing in common.

    The trees cannot learn this: they saw one field only, whose labels take most prolific namesakes for one.
    """

    def absent(likeness: NDArray[np.float64], usual: float) -> NDArray[np.float64]:
        return np.nan_to_num(np.exp(-((likeness / usual) ** 2)))

    apart = absent(evidence["coauthors"], 0.04) * np.minimum(1, 2 - 2 * evidence["looseness"])
    places = np.fmax(evidence["venues"], evidence.get("affiliations", np.nan) ** 2)
    other_field = absent(evidence["titles"], 0.08) * absent(places, 0.15)
    weight = _CROWDED * evidence["crowd"] / (evidence["crowd"] + 1) + _OTHER_FIELD * other_field
    return np.asarray(np.log(evidence["smaller"]) * apart * weight)


def _given(evidence: Evidence) -> NDArray[np.float64]:
    """The log-odds from author ids and affiliations. An affiliation that everyone has says nothing."""
    odds = np.zeros(len(evidence["same name"]))
    for name, column in evidence.items():
        if name.startswith("id "):
            odds += np.where(np.isnan(column), 0, np.where(column > 0, _SAME_ID, _OTHER_ID))
    if "affiliations" in evidence:
        by_chance = np.minimum(evidence["affiliations by chance"] + 0.02, 1)
        odds += np.nan_to_num(np.log(_MOVED + (1 - _MOVED) * evidence["affiliations"] ** 2 / by_chance))
    return odds
