"""Choosing where units that train or decode run: on the cores, across devices, or in Slurm."""

from functools import partial

from ..model.devices import pick_device, share_cores
from ..params.compute import Compute
from ..params.launch import Launch
from .parallel import parallel_map
from .ranks import on_devices
from .slurm import through_slurm
from .units import Unit, unfinished


def _on_cores(units: int, unit: Unit) -> None:
    share_cores(units)
    unit.run()


def launch(units: list[Unit], compute: Compute, settings: Launch) -> None:
    left = unfinished(units)
    task = partial(Unit.run, spread=partial(on_devices, compute, settings.devices))
    if settings.slurm and left:
        through_slurm(task, left, settings.slurm, settings.devices or 1)
    elif pick_device(compute).type == "cpu" and (settings.devices or 1) == 1:
        # Threads go by all the units, so that one made later rounds as it would have beside them.
        list(parallel_map(partial(_on_cores, len(units)), left))
    else:
        for unit in left:
            task(unit)
