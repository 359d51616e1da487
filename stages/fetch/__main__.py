"""`python -m stages.fetch`, which `cipherlens run` calls in a workspace."""

from importlib import import_module

from ..runtime.errors import run

run(lambda: import_module("stages.fetch.main").main())
