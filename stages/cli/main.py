"""The entry point."""

import importlib

from ..runtime.allocator import restart_tuned
from ..runtime.errors import run
from .arguments import parser
from .workspaces import hand_over

_WITH_MODELS = ("probe", "explain")


def _call() -> None:
    known, _ = parser().parse_known_args()  # a workspace's code may know further options
    if known.command in _WITH_MODELS:
        restart_tuned()
    hand_over(known)
    arguments = parser().parse_args()
    importlib.import_module(f"{__package__}.{arguments.command}").main(arguments)


def main() -> None:
    run(_call)
