"""The errors that namelink raises for anything a user can put right."""


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what to do."""

    exit_code = 2


class SnapshotDamaged(InputError):
    """A snapshot's file is missing, or is not as it was written."""


def damaged(path: object, reason: object) -> SnapshotDamaged:
    return SnapshotDamaged(f"{path} is damaged ({reason}); restore it, or index the crawl into a new folder")


class SnapshotBusy(InputError):
    """Another process is writing the snapshot."""

    exit_code = 3


class CommitRefused(InputError):
    """A build broke a limit that the caller set, so the snapshot stays as it was."""

    exit_code = 4

    def __init__(self, message: str, details: dict[str, object] | None = None) -> None:
        super().__init__(message)
        self.details = details or {}


class WorkerLost(InputError):
    """A task killed its worker again when it was retried, or the cluster went away."""

    exit_code = 5
