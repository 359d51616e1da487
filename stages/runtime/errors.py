"""Faults that the user can cure, and how a program reports them."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class UserError(Exception):
    """Bad input or a missing resource. The message names the cause and, if known, the cure."""


class Stopped(BaseException):
    """One of STOP_SIGNALS arrived. The program tidies up on its way out."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int, _: object) -> NoReturn:
    for each in STOP_SIGNALS:  # a second signal must not cut the tidying short
        signal.signal(each, signal.SIG_IGN)
    raise Stopped(number)


def _cure(error: OSError) -> str:
    if error.errno == errno.ENOSPC:
        return ". Free some space and run again."
    if error.errno == errno.ENOENT and isinstance(error.filename, str | Path):
        from .graph import maker

        return maker(Path(error.filename))
    return ""


def run(main: Callable[[], object]) -> NoReturn:
    """Run an entry point and exit. Curable faults end in one message, without a traceback."""
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores the hang-up on purpose
            signal.signal(number, _stop)
    if sys.stdout is None:
        sys.exit("cipherlens: standard output is closed")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        main()
        sys.stdout.flush()
    except UserError as error:
        sys.exit(f"cipherlens: {error}")
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python flushes once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"cipherlens: {place}{error.strerror or error}{_cure(error)}")
    except (KeyboardInterrupt, Stopped) as stop:
        print("cipherlens: interrupted", file=sys.stderr)
        sys.exit(128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT))
    finally:
        gc.freeze()  # else Python spends a second at exit on the objects of torch and transformers
    sys.exit(0)
