"""`python -m stages.start MODULE` calls a stage's `main`.

Importing a stage takes seconds, so that too must stand where Ctrl-C ends in one message.
"""

import sys
from importlib import import_module
from typing import NoReturn

from .errors import run


def start(module: str) -> NoReturn:
    run(lambda: import_module(module).main())


if __name__ == "__main__":
    start(sys.argv[1])
