"""Units as jobs in Slurm's queue, all at once."""

import time
from collections.abc import Callable

from tqdm import tqdm

from ..params.launch import Slurm
from ..records import paths
from .errors import UserError
from .units import Unit

_REQUEUES = 50


def through_slurm(
    task: Callable[[Unit], None], units: list[Unit], slurm: Slurm, devices: int
) -> None:
    import submitit

    class Requeued(submitit.helpers.Checkpointable):
        """submitit queues a callable of this kind again when it is pre-empted or out of time."""

        def __call__(self, unit: Unit) -> None:
            task(unit)

    executor = submitit.SlurmExecutor(paths.SLURM_LOGS, max_num_timeout=_REQUEUES)
    kind, jobs = units[0].folder.parent.name, []
    try:
        for unit in units:
            executor.update_parameters(
                # A job left by an earlier, killed call has this name too, and goes first.
                job_name=f"{kind}-{unit.folder.name}",
                dependency="singleton",
                partition=slurm.partition,
                time=slurm.minutes,
                cpus_per_task=slurm.cpus,
                mem=f"{slurm.memory_gb}G",
                gres=f"gpu:{devices}" if slurm.gpus else None,
                additional_parameters=slurm.sbatch,
            )
            jobs.append(executor.submit(Requeued(), unit))
        for job in tqdm(jobs, f"{kind} in Slurm", unit=" runs"):
            while not job.done():
                time.sleep(2)
            job.result()
    except submitit.core.utils.UncompletedJobError as error:
        raise UserError(
            f"a Slurm job failed; its logs are in {paths.SLURM_LOGS}. {error}"
        ) from None
    finally:
        for job in jobs:
            if not job.paths.result_pickle.exists():
                job.cancel(check=False)
