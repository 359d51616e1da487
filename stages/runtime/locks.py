"""Locks that keep two commands in one workspace apart. A process that dies lets go of its own."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from .errors import UserError


@contextmanager
def _held(path: Path, mode: int) -> Iterator[None]:
    path.parent.mkdir(exist_ok=True)
    with path.open("a+") as file:
        try:
            fcntl.flock(file, mode)
        except BlockingIOError:
            raise UserError(
                "another run is at work in this workspace; wait for it to end, or stop it"
            ) from None
        yield


def alone(path: Path) -> AbstractContextManager[None]:
    """Refuses at once if anyone holds the lock."""
    return _held(path, fcntl.LOCK_EX | fcntl.LOCK_NB)


def shared(path: Path) -> AbstractContextManager[None]:
    """Waits for one who holds the lock alone."""
    return _held(path, fcntl.LOCK_SH)
