"""The synthetic protocol of thesis §4.2.4.1: each first stage, before and after re-ranking by distQC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpora.readers import read_records
from indexer.errors import InputError
from linker.evaluation.folds import FOLDS
from linker.evaluation.inputs import Inputs
from linker.evaluation.protocols import dealt, made_up_variants
from linker.evaluation.rank_metrics import expected_hits, ranked_precision
from linker.evaluation.ranking_task import PRECISION_AT_K, RankingTask
from linker.evaluation.suite import EVIDENCE_SHARE, Metric, Task
from linker.evaluation.suites.split_names import records_file
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range
from linker.profiles import COAUTHORS, Profiles
from linker.registry import spec_of
from linker.split.folds import surname_folds

RANKED_PRECISION, RECALL = (
    Metric("ranked_precision", "average ranked precision"),
    Metric("recall", "average recall"),
)


@dataclass(kw_only=True, eq=False)
class TopTask(RankingTask):
    k: int
    metrics: Sequence[Metric] = (RANKED_PRECISION, RECALL, PRECISION_AT_K, EVIDENCE_SHARE)

    def measure_case(self, scores: Scores, correct: NDArray[np.bool_]) -> dict[str, float]:
        return super().measure_case(scores, correct) | {
            RANKED_PRECISION.name: ranked_precision(scores, correct, self.k),
            RECALL.name: expected_hits(scores, correct, self.k) / correct.sum(),
        }


@dataclass(frozen=True)
class Graphs:
    """distQC over each first stage. Names with enough `records` give half to a made-up variant, sought among all names."""

    fields: tuple[str, ...] = ()  # default: coauthors, titles and venues
    cases: int = 100
    records: int = 10
    k: int = 5
    rivals: int = 100_000  # of more names than this, so many are drawn at random

    def __post_init__(self) -> None:
        for option, least in ("cases", 1), ("records", 2), ("k", 1), ("rivals", 1):
            check_range(self, option, least, 100_000)

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        random, file = np.random.default_rng(inputs.seed), records_file(inputs)
        whole = Profiles(read_records(file))
        entities = made_up_variants(whole, self.cases, self.records, random)
        if not entities:
            raise InputError(f"no full name in {file} has {self.records} records; try graphs(records=2)")
        profiles = Profiles(dealt(whole, entities, 0.5, random))
        rivals = random.permutation(len(profiles))[: self.rivals]
        numbers = np.array([[profiles.numbers[name] for name in names] for names in entities])
        blocks = [np.setdiff1d(np.append(rivals, variant), canonical) for canonical, variant in numbers]
        sizes, names = list(map(len, blocks)), [canonical for canonical, _ in entities]
        pairs = Pairs(profiles, np.repeat(numbers[:, 0], sizes), np.concatenate(blocks))
        for field in self.fields or [COAUTHORS, *sorted({"title", "venue"} & {*profiles.fields})]:
            profiles.check_field(field)
            yield TopTask(
                name=field, cases=names, methods=self._methods(spec_of(field)), k=self.k, web=None, pairs=pairs,
                starts=np.cumsum([0, *sizes]), same=pairs.candidate == np.repeat(numbers[:, 1], sizes),
                folds=surname_folds(names, [], FOLDS, inputs.seed),
                note=f"Made-up variants, each sought among {max(sizes):,} names. Recall and ranked precision are of the top {self.k}.",
            )  # fmt: skip

    def _methods(self, field: str) -> list[str]:
        stages = f"jaccard(field={field})", f"tfidf(field={field})", f"intelliclean(fields={field})"
        graph = "" if field == COAUTHORS else f", graph=quasi_clique(field={field})"
        return [spec for first in stages for spec in (first, f"distqc(first={first}{graph}, k={self.k})")]
