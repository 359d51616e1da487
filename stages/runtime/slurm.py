"""Units as jobs in Slurm's queue, all at once."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from ..params.launch import Slurm
from ..records import paths
from .errors import UserError
from .units import Unit

_REQUEUES = 50
_LOOK = 5  # seconds between looks at the queue
_LAG = 60  # seconds in which a shared file system may not yet show a job's result


def _request(slurm: Slurm, devices: int) -> dict[str, Any]:
    """What each job asks for, by the names of sbatch's options."""
    options = {
        "partition": slurm.partition,
        "time": slurm.minutes,
        "cpus_per_task": slurm.cpus,
        "mem": slurm.memory_gb and f"{slurm.memory_gb}G",
        "gres": f"gpu:{devices}" if slurm.gpus else None,
    }
    own = {name.replace("-", "_"): value for name, value in slurm.sbatch.items()}
    return {name: value for name, value in (options | own).items() if value is not None}


@contextmanager
def _outside_any_job() -> Iterator[None]:
    """Without this, a job takes on the limits of the job that it is submitted from."""
    import submitit

    site = {name: value for name, value in os.environ.items() if name == "SLURM_CONF"}
    with submitit.helpers.clean_env():
        os.environ.update(site)
        yield


def try_slurm(slurm: Slurm, devices: int) -> None:
    """Have Slurm say whether it would take such a job. Nothing is queued."""
    if not shutil.which("sbatch"):
        raise UserError("param launch.slurm is set, but this machine has no Slurm")
    options = [
        f"--{name.replace('_', '-')}" + f"={value}" * (value is not True)
        for name, value in _request(slurm, devices).items()
    ]
    with _outside_any_job():
        command = ["sbatch", "--test-only", *options, "--wrap=true"]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"Slurm would refuse a job; see param launch.slurm. {done.stderr.strip()}")


def _wait(jobs: list[Any], label: str) -> None:
    """Until each has a result or has left the queue. submitit gives up on a suspended job."""
    seen = dict.fromkeys(jobs, time.monotonic())
    with tqdm(desc=label, total=len(jobs), unit=" runs") as bar:
        while seen:
            time.sleep(_LOOK)
            look = ["squeue", "--me", "--all", "--noheader", "--format=%i"]
            queue, now = subprocess.run(look, capture_output=True, text=True), time.monotonic()
            for job in list(seen):
                if queue.returncode or job.job_id in queue.stdout.split():
                    seen[job] = now
                if job.paths.result_pickle.exists() or now - seen[job] > _LAG:
                    del seen[job]
                    bar.update()


def _fault(job: Any) -> str | None:
    if not job.paths.result_pickle.exists():
        return "it was cancelled or killed"
    return "it ended in an error" if job.exception() else job.result()


def through_slurm(
    task: Callable[[Unit], None], units: list[Unit], slurm: Slurm, devices: int
) -> None:
    """A job that fails does not stop the others, whose work is then kept."""
    import submitit

    class Requeued(submitit.helpers.Checkpointable):
        """submitit queues a callable of this kind again when it is pre-empted or out of time."""

        def __call__(self, unit: Unit) -> str | None:
            try:
                task(unit)
            except UserError as error:
                return str(error)
            return None

    executor = submitit.SlurmExecutor(paths.SLURM_LOGS, max_num_timeout=_REQUEUES)
    kind, jobs = units[0].folder.parent.name, []
    try:
        for unit in units:
            executor.update_parameters(
                # A job left by an earlier, killed call has this name too, and goes first.
                job_name=f"{kind}-{unit.folder.name}",
                dependency="singleton",
                additional_parameters=_request(slurm, devices),
            )
            with _outside_any_job():
                jobs.append(executor.submit(Requeued(), unit))
        _wait(jobs, f"{kind} in Slurm")
    except submitit.core.utils.FailedJobError as error:
        raise UserError(f"Slurm refused a job; see param launch.slurm. {error}") from None
    finally:
        for job in jobs:
            if not job.paths.result_pickle.exists():
                job.cancel(check=False)
    for unit, job in zip(units, jobs, strict=True):
        if fault := _fault(job):
            raise UserError(
                f"Slurm's job {job.job_id} for {unit.name} failed: {fault}. Its logs are in "
                f"{paths.SLURM_LOGS}, and the other jobs' work is kept."
            )
