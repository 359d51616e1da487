"""Faults that the user can cure, and how a program reports them."""

import errno
import os
import sys
from collections.abc import Callable
from typing import NoReturn


class UserError(Exception):
    """Bad input or a missing resource. The message names the cause and, if known, the cure."""


def run(main: Callable[[], object]) -> NoReturn:
    """Run an entry point and exit. Curable faults end in one message, without a traceback."""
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
        cure = ". Free some space and run again." if error.errno == errno.ENOSPC else ""
        sys.exit(f"cipherlens: {place}{error.strerror or error}{cure}")
    except KeyboardInterrupt:
        print("cipherlens: interrupted", file=sys.stderr)
        sys.exit(130)
    sys.exit(0)
