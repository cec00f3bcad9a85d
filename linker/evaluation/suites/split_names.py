"""Split names in blocks of one surname, scored by precision = recall at k (thesis §3.2.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from corpora.cases import Case, read_cases
from corpora.readers import read_records
from corpora.records import Record
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.search.matching import Ranking
from linker.evaluation.folds import FOLDS
from linker.evaluation.inputs import Inputs
from linker.evaluation.protocols import Entities, dealt, entities_in, injected, made_up_variants
from linker.evaluation.ranking_task import RankingTask
from linker.evaluation.suite import Task
from linker.methods.checks import check_range
from linker.profiles import COAUTHORS, Profiles
from linker.ranking.blocks import batch_of, profiles_for
from linker.split.folds import surname_folds
from linker.split.labels import Variants

Protocol = Literal["injected", "smallest", "alias"]

_ENOUGH_RECORDS = 6  # to be split in two
_NOTES = {
    "injected": "Each entity's most used name, with its other names injected among those of its surname.",
    "smallest": "The same, but the canonical name is the one with the fewest records.",
    "alias": "Each entity's records are split at random, half to its most used name and half to one alias.",
}
_DOCUMENTS = "whole|whole(m=10)|closest|first|pooled|each|common|common_top|sentences|snippets"


def records_and_crawl(inputs: Inputs, ranking: Ranking = "bm25") -> tuple[list[Record], SearchEngine | None]:
    file = records_file(inputs)
    return read_records(file), inputs.web(file.parent / "crawl", ranking)


def records_file(inputs: Inputs) -> Path:
    """The file that --data names, unless that is gold data; or else `records.*` in the data's folder."""
    data = inputs.data
    if data is not None and data.is_file() and not data.name.startswith(("cases", "variants")):
        return inputs.used(data)
    return inputs.need("anthology", "records.jsonl*", "records.*")


def task_of(
    name: str,
    note: str,
    cases: Sequence[Case],
    records: Sequence[Record],
    web: SearchEngine | None,
    seed: int,
) -> RankingTask:
    profiles = profiles_for(records, cases)
    pairs, starts, same = batch_of(cases, profiles)
    canonicals = [case.canonical for case in cases]
    in_crawl = np.array([case.in_crawl for case in cases])
    joined = [(case.canonical, duplicate) for case in cases for duplicate in case.duplicates]
    fields = [COAUTHORS, *(field for field in ("title", "venue") if field in profiles.fields)]
    methods = ["model", "spelling", "combined", f"jaccard(field={'|'.join(fields)})", "distqc"]
    if web is not None:
        token = "" if "title" in fields else f"(token=tfidf(field={COAUTHORS}))"
        methods += ["windows", *(method + token for method in ("count", "hosts", "urls", "pages"))]
    return RankingTask(
        name=name, cases=canonicals, methods=methods, note=note, pairs=pairs, starts=starts, same=same,
        web=web, subsets={"in crawl": in_crawl} if in_crawl.any() else {},
        folds=surname_folds(canonicals, joined, FOLDS, seed),
    )  # fmt: skip


def gold_cases(file: Path) -> list[Case]:
    if not (cases := [case for case in read_cases(file) if case.duplicates]):
        raise InputError(f'no case in {file} lists its "duplicates", so there is nothing to score against')
    return cases


def listed_cases(inputs: Inputs, ranking: Ranking = "bm25") -> RankingTask:
    cases = gold_cases(inputs.need("anthology", "cases.*"))
    note = "The top k of each name's candidates are taken, where k is its number of duplicates."
    return task_of("cases", note, cases, *records_and_crawl(inputs, ranking), inputs.seed)


@dataclass(frozen=True)
class SplitNames:
    """The cases of cases.jsonl: our methods beside the thesis's and the baselines."""

    ranking: Ranking = "bm25"

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        yield listed_cases(inputs, self.ranking)


@dataclass(frozen=True)
class WebMethods(SplitNames):
    """The same cases, with every variant of the thesis's web methods (its Figures 3.2 to 3.6)."""

    field: str = "title"

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        task, field = (
            listed_cases(inputs, self.ranking),
            f'field="{self.field}"' if " " in self.field else f"field={self.field}",
        )
        task.pairs.profiles.check_field(self.field)
        choices = "|".join(
            f"{choice}({field})" for choice in ("tf", "tfidf", "wtfidf", "infogain", "chisquare")
        )
        token = "" if self.field == "title" else f"token=tfidf({field}), "
        sweeps = {
            "tokens": [f"{method}(token={choices}|none)" for method in ("count", "hosts")],
            "several tokens": [
                f"{method}(token=tfidf({field}, n=1|2|3|4|5))" for method in ("count", "hosts")
            ],
            "query forms": [
                f"{method}({token}operator=and|or|not)" for method in ("count", "hosts", "pages")
            ],
            "overlap": [f"{method}({token}k=5|10|50, ihf=false|true)" for method in ("hosts", "urls")],
            "documents": [
                f"pages({token}document={_DOCUMENTS}, similarity=jaccard|cosine|dirichlet|shrinkage)"
            ],
        }
        if inputs.own_methods:
            sweeps = {task.name: []}
        for name, methods in sweeps.items():
            yield replace(task, name=name, methods=[*methods, f"jaccard({field})"])


@dataclass(frozen=True)
class Protocols:
    """The thesis's three protocols on any records. Without variants.tsv, the variants are made up."""

    protocols: tuple[Protocol, ...] = ("injected", "smallest", "alias")
    cases: int = 300
    ranking: Ranking = "bm25"

    def __post_init__(self) -> None:
        check_range(self, "cases", 1, 1_000_000)

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        records, web = records_and_crawl(inputs, self.ranking)
        profiles, entities, variants, origin = self._gold(inputs, Profiles(records))
        for protocol in dict.fromkeys(self.protocols):
            random = np.random.default_rng(inputs.seed)
            chosen, source = [entities[place] for place in random.permutation(len(entities))], profiles
            if protocol == "smallest":
                chosen = [names[::-1] for names in chosen]
            elif protocol == "alias":
                totals = [
                    profiles.record_counts[[profiles.numbers[name] for name in names]].sum()
                    for names in chosen
                ]
                chosen = [
                    names for names, total in zip(chosen, totals, strict=True) if total >= _ENOUGH_RECORDS
                ]
                source = Profiles(dealt(profiles, chosen, 0.5, random))
                chosen = [names[:2] for names in chosen]
            cases = injected(chosen, filter(variants.is_judged, source.names), random)[: self.cases]
            if not cases:
                raise InputError(
                    f"{inputs.data} gives no case for the protocol {protocol}: it needs a name with "
                    f"{_ENOUGH_RECORDS} records or more, whose surname another name has"
                )
            yield task_of(protocol, f"{_NOTES[protocol]} {origin}", cases, source.records, web, inputs.seed)

    def _gold(self, inputs: Inputs, profiles: Profiles) -> tuple[Profiles, Entities, Variants, str]:
        if file := inputs.find("anthology", "variants.*"):
            variants = Variants.read(file, inputs.find("anthology", "judged-names.*"))
            return (
                profiles,
                entities_in(profiles, variants.entities),
                variants,
                f"The variants are those of {file.name}.",
            )
        random = np.random.default_rng(inputs.seed)
        entities = made_up_variants(profiles, 2 * self.cases, _ENOUGH_RECORDS, random)
        note = "The variants are made up, so no page has them, and a rival may be a true variant."
        return Profiles(dealt(profiles, entities, 0.25, random)), entities, Variants({}), note
