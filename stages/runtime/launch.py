"""Choosing where units that train or decode run: on the cores, across devices, or in Slurm."""

from functools import partial

import torch

from ..model.devices import pick_device
from ..params.compute import Compute
from ..params.launch import Launch
from .parallel import cores, parallel_map, worker_count
from .ranks import on_devices
from .slurm import through_slurm
from .units import Unit, unfinished

_SCALING = 0.7  # n threads do a unit about n ** 0.7 times as fast as one: two were timed at 1.6


def threads(costs: list[float], workers: int) -> list[int]:
    """Each unit's part of the cores, by its part of the work, so that all end together."""
    least = max(1, cores() // workers) if workers < len(costs) else 1
    return [max(least, int(cores() * cost / sum(costs))) for cost in costs]


def fastest_workers(costs: list[float], most: int) -> int:
    """`most`, or 1 if one unit would so outlast the others that taking turns ends sooner."""
    shares = zip(costs, threads(costs, most), strict=True)
    longest = max(cost / count**_SCALING for cost, count in shares)
    return 1 if sum(costs) / cores() ** _SCALING < longest else most


def _on_cores(job: tuple[Unit, int]) -> None:
    unit, count = job
    torch.set_num_threads(count)
    unit.run()


def launch(costs: dict[Unit, float], gigabytes: float, compute: Compute, settings: Launch) -> None:
    """`costs` are in any one measure of work, and `gigabytes` is the memory of one unit."""
    left = unfinished(sorted(costs, key=costs.__getitem__, reverse=True))
    task = partial(Unit.run, spread=partial(on_devices, compute, settings.devices))
    if settings.slurm and left:
        through_slurm(task, left, settings.slurm, settings.devices or 1)
    elif pick_device(compute).type == "cpu" and (settings.devices or 1) == 1:
        each = list(costs.values())
        workers = fastest_workers(each, worker_count(len(costs), gigabytes, few=True))
        # Threads go by all the units, so that one made later rounds as it would have beside them.
        counts = dict(zip(costs, threads(each, workers), strict=True))
        list(parallel_map(_on_cores, [(unit, counts[unit]) for unit in left], workers))
    else:
        for unit in left:
            task(unit)
