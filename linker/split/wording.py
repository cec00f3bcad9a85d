"""Each part of a pair's evidence, in words for a reviewer."""

from collections.abc import Callable, Mapping

from linker.split import evidence

Row = Mapping[str, float]  # one pair's evidence; only the columns that it has


def _counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def _grade(value: float, cuts: tuple[float, float], words: tuple[str, str, str]) -> str:
    return words[(value >= cuts[0]) + (value >= cuts[1])]


def _spelling(row: Row) -> list[str]:
    return [f"{row['letters_alike']:.0%} of the letters line up"] if "letters_alike" in row else []


def _rarity(row: Row) -> list[str]:
    if "chance_matches" not in row:
        return []
    return [
        f"what the names share is {_grade(row['shared_rarity'], (11, 15), ('common', 'uncommon', 'rare'))}"
    ]


def _coauthors(row: Row) -> list[str]:
    if "coauthors_shared" not in row:
        return []
    notes = [f"{row['coauthors_shared']:,.0f} shared, of the smaller circle's {row['coauthors_fewer']:,.0f}"]
    if not row["coauthors_shared"] and row.get("circles_cosine", 0) > 0.05:
        notes.append("their coauthors work with each other")
    if row.get("distqc", 0) > 3:
        notes.append(f"both belong to a close group of {row['distqc']:.0f}")
    return notes


def _topics(row: Row) -> list[str]:
    notes = []
    if "text_cosine" in row:
        notes.append(
            f"titles have {_grade(row['text_cosine'], (0.04, 0.15), ('little', 'something', 'much'))} in common"
        )
    if "venue_cosine" in row:
        notes.append("venues overlap" if row["venue_cosine"] else "no venue in common")
    return notes


def _activity(row: Row) -> list[str]:
    notes = (
        [f"{row['records_fewer']:,.0f} against {_counted(row['records_more'], 'record')}"]
        if "records_fewer" in row
        else []
    )
    if "years_apart" in row:
        apart = row["years_apart"]
        notes.append(f"{_counted(apart, 'year')} apart" if apart > 0 else "active in the same years")
    return notes + [
        f"both are on {_counted(count, 'record')}" for count in [row.get("records_shared")] if count
    ]


def _other_names(row: Row) -> list[str]:
    notes = ["a third name fits both"] if row.get("support", 0) > 0.3 else []
    notes += ["one of them also fits a name that the other cannot be"] if row.get("rival", 0) > 0.05 else []
    return notes or ["no other name bears on it"]


def _affiliations(row: Row) -> list[str]:
    grades = "different", "partly alike", "alike"
    return [_grade(row["affiliation_cosine"], (0.3, 0.7), grades)] if "affiliation_cosine" in row else []


def _identifiers(row: Row) -> list[str]:
    schemes = {"same_orcid": "ORCID", "same_author_id": "author id"}
    return [
        f"the same {label}" if row[name] else f"different {label}s"
        for name, label in schemes.items()
        if name in row
    ]


def _crawl(row: Row) -> list[str]:
    notes = ["a page says that they are one"] if row.get("declared") else []
    if "pages_fewer" not in row:
        return notes or ["no page mentions either"]
    facts = {
        "own_pages": "one's own page uses the other",
        "own_citations": "one's own page lists a record of the other",
        "titles_in_place": "a page cites one's record under the other",
        "passages_shared": "they stand beside the same words",
        "side_by_side": "they stand side by side, as coauthors do",
    }
    notes += [fact for name, fact in facts.items() if row.get(name)]
    pages = f"{row['pages_fewer']:,.0f} against {_counted(row['pages_more'], 'page')}"
    return [*notes, f"{pages}, {row['pages_shared']:,.0f} shared" if "pages_shared" in row else pages]


_WORDINGS: Mapping[str, Callable[[Row], list[str]]] = {
    evidence.SPELLING: _spelling,
    evidence.RARITY: _rarity,
    evidence.COAUTHORS: _coauthors,
    evidence.TOPICS: _topics,
    evidence.ACTIVITY: _activity,
    evidence.OTHER_NAMES: _other_names,
    evidence.AFFILIATIONS: _affiliations,
    evidence.IDENTIFIERS: _identifiers,
    evidence.CRAWL: _crawl,
}


def in_words(part: str, row: Row) -> str:
    return "; ".join(_WORDINGS[part](row)) if part in _WORDINGS else ""
