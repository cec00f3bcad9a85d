"""The finished shares of a build that has not been committed, so that a rerun resumes."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from indexer.crawl.sources import size_and_stamp
from indexer.store.arrays import StoredFile, write_durably
from indexer.store.manifest import FORMAT, JOURNAL, Archive, Manifest


class Journal:
    """A line of JSON for each share. It counts only for the commit and filter that it was written for."""

    def __init__(self, folder: Path, before: Manifest | None, name_filter: StoredFile | None) -> None:
        self.segments: list[StoredFile] = []
        self.archives: dict[int, Archive] = {}  # by number, with all their shares added up
        self.next_archive = before.next_archive if before else 0
        self._path = folder / JOURNAL
        self._basis = [FORMAT, before and before.catalog.name, name_filter and name_filter.checksum]
        lines = []
        for entry in _entries(folder):
            segments = [StoredFile(*segment) for segment in entry["segments"]]
            if entry["basis"] != self._basis or not all((folder / one.name).exists() for one in segments):
                break
            self._apply(segments, [Archive(**account) for account in entry["accounts"]])
            lines.append(f"{json.dumps(entry)}\n")
        if self._path.exists():  # without a last line that was cut short
            write_durably(self._path, ["".join(lines).encode()])

    def archives_for(self, files: list[Path]) -> list[Archive]:
        """Each file as far as it has been read, or with a new number if it is new or has changed since."""
        begun = {(one.path, one.size, one.stamp): one for one in self.archives.values()}
        archives = []
        for file in files:
            key = str(file), *size_and_stamp(file)
            archives.append(begun.get(key) or Archive(self.next_archive, *key))
            self.next_archive += key not in begun
        return archives

    def record(self, segments: list[StoredFile], accounts: list[Archive]) -> None:
        entry = {"basis": self._basis, "segments": segments, "accounts": [*map(asdict, accounts)]}
        write_durably(self._path, [f"{json.dumps(entry)}\n".encode()], append=True)
        self._apply(segments, accounts)

    def _apply(self, segments: list[StoredFile], accounts: list[Archive]) -> None:
        self.segments += segments
        for account in accounts:
            if old := self.archives.get(account.number):
                skipped = dict(Counter(old.skipped) + Counter(account.skipped))
                account = replace(
                    account, records=old.records + account.records, skipped=skipped, cut=old.cut + account.cut
                )
            self.archives[account.number] = account
            self.next_archive = max(self.next_archive, account.number + 1)

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def journal_files(folder: Path) -> set[str]:
    return {segment[0] for entry in _entries(folder) for segment in entry["segments"]}


def _entries(folder: Path) -> Iterator[dict[str, Any]]:
    path = folder / JOURNAL
    for line in path.read_bytes().splitlines() if path.exists() else []:
        try:
            yield json.loads(line)
        except ValueError:
            return
