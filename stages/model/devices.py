"""Choosing the device and the precision, and describing them for the record."""

import multiprocessing
import os
import platform
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import torch

from ..params.compute import Compute
from ..records.hardware import Hardware
from ..runtime.errors import UserError
from ..runtime.parallel import cores
from ..runtime.tuning import keep_memory

# Ask the driver's management library, which leaves CUDA untouched and so a later fork safe.
os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")
keep_memory()


def _use_gpu() -> None:
    (torch.ones(8, 8, device="cuda") @ torch.ones(8, 8, device="cuda")).sum().item()


@cache
def _try_gpu() -> None:
    """The driver lists GPUs that this build cannot use. A child tries, so a fork stays safe."""
    if torch.cuda.is_initialized():
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        if error := pool.submit(_use_gpu).exception():
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise UserError(
                f"PyTorch {torch.__version__} cannot use this machine's GPU: {cause}. Install a "
                "build that suits the GPU and its driver (see docs/full-scale.md), or hide the "
                "GPU with CUDA_VISIBLE_DEVICES= to work on the CPU."
            )


def pick_device(compute: Compute) -> torch.device:
    if compute.device != "cpu" and torch.cuda.is_available():
        _try_gpu()
        return torch.device("cuda")
    if compute.device == "cuda":
        raise UserError("param compute.device is cuda, but PyTorch finds no CUDA device")
    return torch.device("cpu")


def pick_dtype(compute: Compute, device: torch.device) -> torch.dtype:
    """bf16 where the hardware has it, else fp32. Never fp16, in which T5 overflows."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native and compute.precision == "auto" else torch.float32


def process_count(compute: Compute, devices: int | None) -> int:
    """How many processes share one run: `devices`, or else one for each GPU."""
    gpus = torch.cuda.device_count() if pick_device(compute).type == "cuda" else 0
    if devices and 0 < gpus < devices:
        raise UserError(f"param launch.devices is {devices}, but this machine has {gpus} GPUs")
    return devices or gpus or 1


def share_cores(processes: int) -> None:
    """Give this process its part of the cores, when up to `processes` work side by side."""
    torch.set_num_threads(max(1, cores() // processes))


def describe(compute: Compute) -> Hardware:
    """The hardware that a stage ran on, for its metrics file."""
    device = pick_device(compute)
    if device.type == "cuda":
        name, count = torch.cuda.get_device_name(), torch.cuda.device_count()
    else:
        info = Path("/proc/cpuinfo")
        lines = info.read_text().splitlines() if info.exists() else []
        names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
        name, count = names[0] if names else platform.machine(), cores()
    lowered = pick_dtype(compute, device) == torch.bfloat16
    return Hardware(device.type, name, count, "bf16" if lowered else "fp32")
