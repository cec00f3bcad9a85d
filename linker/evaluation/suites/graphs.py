"""The synthetic protocol of thesis §4.2.4.1: each first stage, before and after re-ranking by distQC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpora.readers import read_records
from indexer.errors import InputError
from indexer.store.arrays import starts_of
from linker.evaluation.folds import FOLDS
from linker.evaluation.inputs import Inputs
from linker.evaluation.protocols import dealt, made_up_variants
from linker.evaluation.rank_metrics import expected_hits, ranked_precision
from linker.evaluation.ranking_task import PRECISION_AT_K, RankingTask
from linker.evaluation.suite import EVIDENCE_SHARE, Metric, Task
from linker.evaluation.suites.split_names import gold_cases, records_file
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range
from linker.methods.graphs.rerank import DistQC
from linker.profiles import COAUTHORS, Profiles
from linker.ranking.blocks import Batch, batch_of, profiles_for
from linker.registry import spec_of
from linker.split.folds import surname_folds

RANKED_PRECISION, RECALL = (
    Metric("ranked_precision", "average ranked precision"),
    Metric("recall", "average recall"),
)
_NOTES = {
    "synthetic": "Made-up variants with half of a name's records, each sought among all names.",
    "listed": "The listed cases, each with its own candidates.",
}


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
    """distQC over each first stage: on made-up variants, and on the cases of cases.jsonl if there is one.

    Names with enough `records` give half of them to a made-up variant, which is sought among all names.
    """

    fields: tuple[str, ...] = ()  # default: coauthors, titles and venues
    cases: int = 100
    records: int = 10
    k: int = 5
    rivals: int = 100_000  # of more names than this, so many are drawn at random

    def __post_init__(self) -> None:
        for option, least in ("cases", 1), ("records", 2), ("k", 1), ("rivals", 1):
            check_range(self, option, least, 100_000)

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        records = read_records(records_file(inputs))
        sets = {"synthetic": self._synthetic(Profiles(records), inputs)}
        if file := inputs.find("anthology", "cases.*"):
            cases = gold_cases(file)
            sets["listed"] = [case.canonical for case in cases], batch_of(cases, profiles_for(records, cases))
        for label, (names, (pairs, starts, same)) in sets.items():
            known = pairs.profiles.names
            joined = zip(pairs.canonical[same].tolist(), pairs.candidate[same].tolist(), strict=True)
            folds = surname_folds(
                names, [(known[one], known[other]) for one, other in joined], FOLDS, inputs.seed
            )
            note = f"{_NOTES[label]} Recall and ranked precision are of the top {self.k}."
            for field in self.fields or [COAUTHORS, *sorted({"title", "venue"} & {*pairs.profiles.fields})]:
                pairs.profiles.check_field(field)
                yield TopTask(
                    name=f"{label}, {field}", cases=names, methods=self._methods(spec_of(field)), note=note,
                    k=self.k, web=None, pairs=pairs, starts=starts, same=same, folds=folds,
                )  # fmt: skip

    def _synthetic(self, whole: Profiles, inputs: Inputs) -> tuple[list[str], Batch]:
        random = np.random.default_rng(inputs.seed)
        entities = made_up_variants(whole, self.cases, self.records, random)
        if not entities:
            raise InputError(
                f"no full name in {inputs.data} has {self.records} records; try graphs(records=2)"
            )
        profiles = Profiles(dealt(whole, entities, 0.5, random))
        rivals = np.zeros(len(profiles), np.bool_)
        rivals[random.permutation(len(profiles))[: self.rivals]] = True
        numbers, everyone = (
            np.array([[profiles.numbers[name] for name in names] for names in entities]),
            np.arange(len(profiles)),
        )
        blocks = [
            everyone[(rivals | (everyone == variant)) & (everyone != canonical)]
            for canonical, variant in numbers
        ]
        canonicals, variants = np.repeat(numbers, list(map(len, blocks)), axis=0).T.copy()
        pairs = Pairs(profiles, canonicals, np.concatenate(blocks))
        return [name for name, _ in entities], Batch(
            pairs, starts_of(map(len, blocks)), pairs.candidate == variants
        )

    def _methods(self, field: str) -> list[str]:
        """Each stage alone and re-ranked; then, for the first, what coauthors and `apart` add."""
        stages = f"jaccard(field={field})", f"tfidf(field={field})", "intelliclean"
        top = "" if self.k == DistQC.k else f", k={self.k}"
        graph = "" if field == COAUTHORS else f", graph=quasi_clique(field={field})"
        return [
            *(spec for first in stages for spec in (first, f"distqc(first={first}{graph}{top})")),
            f"distqc(first={stages[0]}{top})",
            f"distqc(first={stages[0]}{top}, apart=true)",
            f"distqc(first={stages[0]}, graph={stages[0]}{top}, apart=true)",
        ]
