"""The `launch` section: where training and decoding run.

No stage lists it in dvc.yaml. It changes results by rounding and dropout's draws at most, and a
run that was stopped must be able to go on with another partition, time limit or device count.
"""

from dataclasses import dataclass, field
from typing import Any

from .rules import Count, NonNegative, Section


@dataclass(frozen=True)
class Slurm(Section):
    partition: str | None = None
    minutes: Count = 2880  # a job that runs out of time is queued again
    cpus: Count = 8
    memory_gb: Count | None = 48  # null for a site that refuses --mem
    gpus: bool = True  # ask for `devices` GPUs
    sbatch: dict[str, Any] = field(default_factory=dict)  # further options, such as account


@dataclass(frozen=True)
class Launch(Section):
    devices: Count | None = None  # for each run; null is every GPU, or one process on a CPU
    micro_batch: Count | None = None  # sentences in one pass; null fits it to the memory
    save_seconds: NonNegative = 600
    slurm: Slurm | None = None
