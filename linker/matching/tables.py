"""The table of matches, and the run's summary."""

import re

import numpy as np
import pyarrow as pa

from linker.blocking import Ints
from linker.matching.choice import Floats
from linker.matching.run import Run
from linker.methods.contexts import name_mentions
from linker.review.decisions import MERGE, REVIEW, SEPARATE


def matches_table(run: Run) -> pa.Table:
    """A row for each left row, in its order. Each `weight_` is in log-odds."""
    lists, answers = run.lists, run.answers
    ids, names = pa.array(lists.ids, pa.string()), pa.array(lists.names, pa.string())
    chances, decisions = np.append(answers.probability, 0).round(4), pa.array(answers.decisions, pa.string())

    def right(texts: pa.Array, pairs: Ints) -> pa.Array:
        return texts.take(pa.array(np.append(run.weighed.rights, 0)[pairs], mask=pairs < 0))

    def by_row(values: Floats) -> pa.Array:
        column = np.full(lists.left_rows, np.nan)
        column[run.rows] = values.round(3) + 0
        return pa.array(column, from_pandas=True)

    weights = {
        **run.explained[0],
        **{f"column {one.name}": own for one, own in zip(lists.columns, run.column_weights, strict=True)},
        "other candidates": run.rest,
    }
    return pa.table(
        {
            "left_id": ids[: lists.left_rows],
            "right_id": right(ids, answers.chosen),
            "probability": chances[answers.shown],
            "decision": decisions,
            "left_name": names[: lists.left_rows],
            "right_name": right(names, answers.chosen),
            "runner_up_id": right(ids, answers.runner_up),
            "runner_up_name": right(names, answers.runner_up),
            "runner_up_probability": pa.array(chances[answers.runner_up], mask=answers.runner_up < 0),
            "reason": pa.array(answers.reasons, pa.string()),
            "suggested": decisions,
            "suggested_id": right(ids, answers.chosen),
            **{re.sub(r"\W+", "_", f"weight {part.lower()}"): by_row(own) for part, own in weights.items()},
        }
    )


def summary(run: Run, used_decisions: int) -> dict[str, int]:
    lists, decisions = run.lists, run.answers.decisions
    figures = {
        "left_rows": lists.left_rows,
        "right_rows": len(lists.records) - lists.left_rows,
        "pairs": len(run.weighed.lefts),
        "merges": int(np.count_nonzero(decisions == MERGE)),
        "to_review": int(np.count_nonzero(decisions == REVIEW)),
        "unmatched": int(np.count_nonzero(decisions == SEPARATE)),
        "decisions": used_decisions,
        "unused_decisions": len(run.decisions) - used_decisions,
    }
    if run.scorer.web is not None:
        counts = name_mentions(lists.profiles, run.scorer.web).counts
        figures["mentioned"] = int(np.count_nonzero(counts[lists.name_numbers]))
    return figures
