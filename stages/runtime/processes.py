"""Tying a process's life to that of the one that started it, so that no orphan races a rerun."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from .errors import STOP_SIGNALS

_PR_SET_PDEATHSIG = 1
_GRACE = 10  # seconds in which a process may tidy up


def die_with_parent() -> None:
    """Have Linux kill this process when its parent dies."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def start_worker() -> None:
    """The parent reports a stop, and ends its workers."""
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def _alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def stop_with_dvc() -> None:
    """Stop this stage if the DVC that started it dies. A shell may stand between the two."""
    if "DVC_STAGE" not in os.environ:
        return
    starters = psutil.Process().parents()[:2]
    through_shell = any("-m stages." in word for word in starters[0].cmdline()) if starters else 0

    def watch() -> None:
        while all(map(_alive, starters[: 1 + through_shell])):
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_GRACE)
        os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def _end(family: list[psutil.Process]) -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        deadline = time.monotonic() + _GRACE
        while any(map(_alive, family)) and time.monotonic() < deadline:
            time.sleep(0.05)


def call(command: list[str], environment: dict[str, str], listen: Callable[[str], None]) -> int:
    """A command's exit status. If this process is stopped, so is all that the command started.

    `listen` is given each line of its standard output.
    """
    environment = environment | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, preexec_fn=die_with_parent
    ) as child:
        try:
            for line in child.stdout or []:
                listen(line.decode(errors="replace").rstrip("\n"))
            return child.wait()
        except BaseException:
            _end(psutil.Process().children(recursive=True))
            raise
