"""`python -m stages.fetch`, which `cipherlens run` calls in a workspace."""

from ..start import start

start("stages.fetch.main")
