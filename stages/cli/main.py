"""The entry point."""

import importlib

from ..runtime.errors import run
from .arguments import parser
from .workspaces import hand_over


def _call() -> None:
    hand_over(parser().parse_known_args()[0])  # a workspace's code may know further options
    arguments = parser().parse_args()
    importlib.import_module(f"{__package__}.{arguments.command}").main(arguments)


def main() -> None:
    run(_call)
