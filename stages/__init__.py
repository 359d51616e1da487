"""The pipeline of both studies, the `cipherlens` command, and `cipherlens.load`."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """`load` needs pandas, which the command must not wait for."""
    if name == "load":
        return import_module(f"{__name__}.records.run").load
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
