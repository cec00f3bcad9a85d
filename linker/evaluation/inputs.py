"""What the user gave a benchmark, as suites see it. Every file that a suite asks for is checksummed."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import indexer
from corpora.synthetic import generate
from indexer.errors import InputError
from indexer.store.manifest import read_manifest
from indexer.workers import Progress, Workers, no_progress

_FIELD = "research"


@dataclass
class Inputs:
    data: Path | None  # None asks for generated data
    index: Path | None
    scratch: Path  # for generated data and snapshots; it outlives an interrupted run, but not a finished one
    seed: int = 0
    workers: Workers = field(default_factory=Workers)
    progress: Progress = no_progress
    snapshots: Path | None = None  # where snapshots of crawls are kept for other runs; else in `scratch`
    own_methods: bool = False  # whether the user named methods, which then stand in for every task's
    checksums: dict[str, str] = field(default_factory=dict)

    def find(self, data_set: str, *patterns: str) -> Path | None:
        """A gold file or folder, by the first pattern that matches in `data/data_set` or in `data` itself.

        If `data` is a file, it is returned when it matches, and its folder is searched otherwise.
        """
        data = self.data or self._generated(data_set)
        if data.is_file() and any(map(data.match, patterns)):
            return self.used(data)
        home = data.parent if data.is_file() else data
        for folder in home / data_set, home:
            for pattern in patterns:
                for path in sorted(folder.glob(pattern)):
                    return self.used(path)
        return None

    def need(self, data_set: str, *patterns: str) -> Path:
        path = self.find(data_set, *patterns)
        wanted = " or ".join(patterns)
        if path is None and self.data is None:
            raise InputError(f"the generated data has no {wanted}; give --data")
        if path is None:
            raise InputError(
                f"{self.data} has no {wanted}, nor has its folder {data_set}; "
                "leave out --data to run on generated data"
            )
        return path

    def generate(self, data_set: str, write: Callable[[Path, int], object]) -> None:
        """If the user gave no data, `write(empty folder, seed)` makes this set for `find` to look in."""
        folder = self._home(data_set)
        if self.data is None and not folder.exists():
            draft = folder.with_name(f"{folder.name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            write(draft, self.seed)
            draft.rename(folder)

    def _generated(self, data_set: str) -> Path:
        """The set that a suite generated, or else the made-up field of research."""
        if self._home(data_set).exists():
            return self._home(data_set)
        self.generate(_FIELD, lambda folder, seed: generate(folder, seed=seed, jobs=1))
        return self._home(_FIELD)

    def _home(self, data_set: str) -> Path:
        return self.scratch / f"seed-{self.seed}" / data_set

    def used(self, path: Path) -> Path:
        """Record the checksum of a file, or of each file in a folder."""
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and self._label(file) not in self.checksums:
                with file.open("rb") as content:
                    digest = hashlib.file_digest(content, "sha256").hexdigest()
                self.checksums[self._label(file)] = f"sha256:{digest}"
        return path

    def web(self, crawl: Path | None, ranking: Any = "bm25") -> "indexer.Snapshot | None":
        """The snapshot that --index names; else one built from `crawl`, if that exists."""
        if self.index is not None:
            manifest = read_manifest(self.index)
            for archive in manifest.archives:
                self.checksums[f"{self.index}: {Path(archive.path).name}"] = f"archive:{archive.checksum}"
            if manifest.name_filter:
                self.checksums[f"{self.index}: filtered by name"] = f"pages:{manifest.pages}"
            return indexer.open_snapshot(self.index, ranking)
        if crawl is None or not crawl.exists():
            return None
        self.used(crawl)
        folder = (self.snapshots or self.scratch) / f"snapshot-{digest_of(self.checksums_under(crawl))}"
        indexer.build_snapshot(crawl, folder, jobs=self.workers.jobs, progress=self.progress)
        return indexer.open_snapshot(folder, ranking)

    def checksums_under(self, path: Path) -> list[str]:
        return [value for label, value in self.checksums.items() if label.startswith(self._label(path))]

    def _label(self, path: Path) -> str:
        if path.is_relative_to(self.scratch):
            return f"generated: {path.relative_to(self.scratch).as_posix()}"
        return path.as_posix()


def digest_of(*values: object) -> str:
    return hashlib.sha256(repr(values).encode(errors="replace")).hexdigest()[:20]
