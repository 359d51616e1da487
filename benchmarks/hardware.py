"""The device that benchmarks run on: a GPU when there is one."""

from stages.model.devices import pick_device, pick_dtype
from stages.params.compute import Compute

DEVICE = pick_device(Compute())
DTYPE = pick_dtype(Compute(), DEVICE)
