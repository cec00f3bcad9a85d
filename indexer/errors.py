"""The errors that namelink raises for anything a user can put right."""


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what to do."""


class SnapshotBusy(InputError):
    """Another process is writing the snapshot."""
