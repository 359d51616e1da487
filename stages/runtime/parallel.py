"""Independent jobs on this machine's cores: one process each beats threads on small tensors."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import TypeVar

import psutil

from .errors import UserError
from .processes import start_worker

Job = TypeVar("Job")
Result = TypeVar("Result")

_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory() -> int:
    """The bytes that this machine has, or that its container is allowed."""
    limit = _CGROUP_LIMIT.read_text().strip() if _CGROUP_LIMIT.exists() else ""
    total = psutil.virtual_memory().total
    return min(total, int(limit)) if limit.isdecimal() else total


def worker_count(jobs: int, gigabytes: float, few: bool = False) -> int:
    """How many jobs to run at once if each takes so much memory. A quarter of it stays free.

    With a `few` long jobs, one more runs than there are cores, so that no core idles at the end.
    """
    return max(1, min(jobs, cores() + few, int(0.75 * memory() / (gigabytes * 2**30))))


def parallel_map(
    function: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Iterator[Result]:
    """Yield `function(job)` in order, from forked workers that share the parent's imports.

    Call it before the parent has used CUDA or OpenMP threads, which do not survive a fork. Each
    job limits its own threads.
    """
    jobs = list(jobs)
    workers = min(workers, len(jobs))
    if workers <= 1:
        yield from map(function, jobs)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), start_worker) as pool:
        try:
            futures = [pool.submit(function, job) for job in jobs]
            while futures:
                yield futures.pop(0).result()
        except BrokenProcessPool:
            raise UserError("a worker process was killed, most likely for lack of memory") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
