"""What the review page shows of a run."""

from collections.abc import Mapping

import numpy as np

from linker.blocking import Ints
from linker.matching.columns import EQUAL, LEVEL_WORDS, MISSING
from linker.matching.run import RIVALS, Run
from linker.review import content
from linker.review.decisions import REVIEW, SEPARATE
from linker.split.model import PRIOR
from linker.split.report import snippets
from linker.split.wording import in_words

_MOST_PAIRS = 30_000
_NEAR_MISS = 0.05
_FIGURES = {
    "left_rows": "Left rows",
    "right_rows": "Right rows",
    "merges": "Matched",
    "to_review": "To review",
    "unmatched": "No match",
    "mentioned": "Rows in the crawl",
}


def report_content(run: Run, summary: Mapping[str, int]) -> content.Content:
    lists, rows = run.lists, np.arange(len(run.lists.records))
    used = [one.name for one, weights in zip(lists.columns, run.column_weights, strict=True) if weights.any()]
    return content.Content(
        lists.title,
        {label: summary[figure] for figure, label in _FIGURES.items() if figure in summary},
        content.Names(lists.names, row_ids=lists.ids, left_rows=lists.left_rows),
        _pairs(run),
        lists.records,
        content.Authorships(rows, rows),
        run.decisions,
        [f"Columns used as evidence: {', '.join(used)}."] if used else [],
    )


def _pairs(run: Run) -> content.Pairs:
    lists, answers, web = run.lists, run.answers, run.scorer.web
    decisions, chances = answers.decisions[run.rows], answers.probability[run.pairs]
    reasons = answers.reasons[run.rows]
    places = np.flatnonzero((decisions != SEPARATE) | (chances >= _NEAR_MISS) | (reasons != ""))
    places = places[np.lexsort((-chances[places], decisions[places] != REVIEW))[:_MOST_PAIRS]]
    rows, pairs = run.rows[places], run.pairs[places]
    ours, theirs = (side[places] for side in run.name_numbers)
    names, describe = lists.profiles.names, run.scorer.model.kind.describe
    second = np.where(answers.chosen[rows] >= 0, answers.runner_up[rows], -1)
    return content.Pairs(
        rows,
        run.weighed.rights[pairs],
        chances[places],
        decisions[places],
        chances[places],
        reasons[places],
        [
            "the same name" if a == b else describe(names[a], names[b])
            for a, b in zip(ours, theirs, strict=True)
        ],
        run.explained[0][PRIOR][places] if len(places) else 0.0,
        _parts(run, places),
        snippets={} if web is None else snippets(lists.profiles, ours, theirs, web),
        runner_up=np.append(run.weighed.rights, -1)[second],
        runner_up_probability=np.append(answers.probability, 0)[second],
    )


def _parts(run: Run, places: Ints) -> list[content.Part]:
    of_names, evidence = run.explained
    values = zip(*(column[places].tolist() for column in evidence.values()), strict=True)
    known = [
        {name: value for name, value in zip(evidence, row, strict=True) if value == value} for row in values
    ]
    parts = [
        content.Part(part, weights[places], [in_words(part, row) for row in known])
        for part, weights in of_names.items()
        if part != PRIOR
    ]
    pairs = run.pairs[places]
    lefts, rights = run.rows[places].tolist(), run.weighed.rights[pairs].tolist()
    for column, levels, weights in zip(
        run.lists.columns, run.weighed.levels, run.column_weights, strict=True
    ):
        words = [
            _in_words(level, column.texts[left], column.texts[right])
            for level, left, right in zip(levels[pairs].tolist(), lefts, rights, strict=True)
        ]
        parts.append(content.Part(column.name.capitalize(), weights[places], words))
    return [*parts, content.Part(RIVALS, run.rest[places], [""] * len(places))]


def _in_words(level: int, ours: str, theirs: str) -> str:
    if level in (EQUAL, MISSING):
        return f"both {ours[:80]}" if level == EQUAL else ""
    return f"{LEVEL_WORDS[level]}: {ours[:80]} and {theirs[:80]}"
