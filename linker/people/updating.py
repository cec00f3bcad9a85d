"""An update changes only the people whom something new has touched. The rest stay as they were."""

import numpy as np

from linker.blocking import Ints, numbered
from linker.people.authorships import Authorships
from linker.people.previous import Previous
from linker.review.decisions import Decisions


def keep_untouched(
    authorships: Authorships, groups: Ints, before: list[str], previous: Previous, decisions: Decisions
) -> Ints:
    """`groups` is what a fresh run finds, and `before` each authorship's earlier person, or "".

    A person is touched if a fresh run groups any of their authorships with one that is new, that a changed
    decision names, or whose ORCID contradicts the earlier run.
    """
    earlier = numbered(["", *before])[1:]
    news = earlier == 0
    for pair, _ in decisions.names.items() ^ previous.decisions.names.items():
        for name in pair:
            news[authorships.named(name)] = True
    news[authorships.find_all(previous.decisions.moves.keys() - decisions.moves.keys())] = True
    obeyed = earlier.copy()
    obeyed[authorships.find_all(decisions.moves)] = 0  # a move may overrule an ORCID
    marks = authorships.marks()
    news[marks.take(obeyed[marks.holders] > 0).disputed(obeyed).holders] = True
    ones, others = authorships.orcid_links()
    parted = (earlier[ones] != earlier[others]) & (groups[ones] == groups[others])
    news[ones[parted & (obeyed[ones] > 0) & (obeyed[others] > 0)]] = True
    touched = np.isin(earlier, earlier[np.isin(groups, groups[news])])
    return numbered(np.where(touched, groups, -earlier).tolist())
