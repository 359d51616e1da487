"""Running a task for each training run: on the cores, across devices, or in Slurm's queue."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
import torch.distributed as dist
from tqdm import tqdm

from .devices import pick_device, share_cores
from .errors import UserError
from .parallel import die_with_parent, parallel_map
from .params.compute import Compute
from .params.launch import Launch, Slurm
from .runs import Run

Task = Callable[[Run], None]  # must be importable, and must do nothing for a finished run

_REQUEUES = 50


def place() -> tuple[int, int]:
    """This process's rank among those that share a run, and their number."""
    return (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else (0, 1)


def _as_rank(task: Task, run: Run, compute: Compute) -> None:
    die_with_parent()
    share_cores(int(os.environ["WORLD_SIZE"]))
    cuda = pick_device(compute).type == "cuda"
    if cuda:
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    dist.init_process_group("nccl" if cuda else "gloo")
    task(run)
    dist.destroy_process_group()


def _on_devices(task: Task, compute: Compute, devices: int | None, run: Run) -> None:
    gpus = torch.cuda.device_count() if pick_device(compute).type == "cuda" else 0
    count = devices or gpus or 1
    if 0 < gpus < count:
        raise UserError(f"param launch.devices is {count}, but this machine has {gpus} GPUs")
    if count == 1:
        share_cores(1)
        return task(run)
    from torch.distributed.launcher.api import LaunchConfig, elastic_launch

    # torchrun's own launcher. Port 0 is any free one, so that runs can share a node.
    meeting = {"rdzv_backend": "c10d", "rdzv_endpoint": "localhost:0", "local_addr": "localhost"}
    config = LaunchConfig(1, 1, count, run_id=run.name, max_restarts=0, **meeting)  # type: ignore[arg-type]
    elastic_launch(config, _as_rank)(task, run, compute)


def _on_cores(task: Task, runs: int, run: Run) -> None:
    share_cores(runs)
    task(run)


def _through_slurm(task: Task, runs: list[Run], slurm: Slurm, devices: int, state: Path) -> None:
    import submitit

    class Requeued(submitit.helpers.Checkpointable):
        """submitit queues a callable of this kind again when it is pre-empted or out of time."""

        def __call__(self, run: Run) -> None:
            task(run)

    try:
        executor = submitit.SlurmExecutor(Path("work/slurm"), max_num_timeout=_REQUEUES)
    except RuntimeError:
        raise UserError("param launch.slurm is set, but this machine has no Slurm") from None
    jobs = []
    try:
        for run in runs:
            executor.update_parameters(
                # A job left by an earlier, killed call has this name too, and goes first.
                job_name=f"{state.parent.name}-{run.name}-{state.name}",
                dependency="singleton",
                partition=slurm.partition,
                time=slurm.minutes,
                cpus_per_task=slurm.cpus,
                mem=f"{slurm.memory_gb}G",
                gres=f"gpu:{devices}" if slurm.gpus else None,
                additional_parameters=slurm.sbatch,
            )
            jobs.append(executor.submit(Requeued(), run))
        for job in tqdm(jobs, f"{state.parent.name} in Slurm", unit=" runs"):
            while not job.done():
                time.sleep(2)
            job.result()
    except submitit.core.utils.UncompletedJobError as error:
        raise UserError(f"a Slurm job failed; its logs are in work/slurm. {error}") from None
    finally:
        for job in jobs:
            if not job.paths.result_pickle.exists():
                job.cancel(check=False)


def launch(task: Task, runs: list[Run], compute: Compute, settings: Launch, state: Path) -> None:
    spread = partial(_on_devices, task, compute, settings.devices)
    if settings.slurm:
        _through_slurm(spread, runs, settings.slurm, settings.devices or 1, state)
    elif pick_device(compute).type == "cpu" and (settings.devices or 1) == 1:
        list(parallel_map(partial(_on_cores, task, len(runs)), runs))
    else:
        for run in runs:
            spread(run)
