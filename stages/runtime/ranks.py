"""One call in a process for each device, joined in one of PyTorch's process groups."""

import logging
import os
import signal
from collections.abc import Callable
from typing import Any

import torch
import torch.distributed as dist

from ..model.devices import pick_device, process_count, share_cores
from ..params.compute import Compute
from .errors import Stopped, UserError
from .processes import die_with_parent


def place() -> tuple[int, int]:
    """This process's rank among those that share a call, and their number."""
    return (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else (0, 1)


def _as_rank(call: Callable[[], None], compute: Compute) -> None:
    die_with_parent()
    if "SUBMITIT_EXECUTOR" in os.environ:  # Slurm signals every process, and the parent requeues
        for number in (signal.SIGTERM, signal.SIGUSR2):
            signal.signal(number, signal.SIG_IGN)
    share_cores(int(os.environ["WORLD_SIZE"]))
    cuda = pick_device(compute).type == "cuda"
    if cuda:
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    dist.init_process_group("nccl" if cuda else "gloo")
    call()
    dist.destroy_process_group()


def on_devices(compute: Compute, devices: int | None, call: Callable[[], None]) -> None:
    count = process_count(compute, devices)
    if count == 1:
        share_cores(1)
        return call()
    from torch.distributed.elastic.multiprocessing.api import SignalException
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError
    from torch.distributed.launcher.api import LaunchConfig, elastic_launch

    # torchrun's own launcher. Port 0 is any free one, so that runs can share a node.
    config = LaunchConfig(
        1,
        1,
        count,
        run_id="cipherlens",
        rdzv_backend="c10d",
        rdzv_endpoint="localhost:0",
        local_addr="localhost",
        max_restarts=0,
        signals_to_handle="SIGINT",  # the others keep our handlers, or those of nohup and Slurm
    )
    logging.getLogger("torch.distributed.elastic").setLevel(logging.CRITICAL)  # it raises them too
    try:
        elastic_launch(config, _as_rank)(call, compute)
    except SignalException as stop:
        raise Stopped(stop.sigval) from None
    except ChildFailedError as failed:
        first: Any = failed.get_first_failure()[1].message  # text if a signal ended the process
        kind, _, cause = first["message"].partition(": ") if isinstance(first, dict) else ("",) * 3
        raise UserError(cause) if kind == UserError.__name__ else failed from None
