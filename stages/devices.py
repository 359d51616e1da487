"""Choosing the device and the precision, and describing them for the record."""

import os
import platform
from pathlib import Path
from typing import Any

import torch

from .errors import UserError
from .parallel import cores
from .params.compute import Compute

# Ask the driver's management library, which leaves CUDA untouched and so a later fork safe.
os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")


def pick_device(compute: Compute) -> torch.device:
    if compute.device != "cpu" and torch.cuda.is_available():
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


def share_cores(processes: int) -> None:
    """Give this process its part of the cores, when up to `processes` work side by side."""
    torch.set_num_threads(max(1, cores() // processes))


def describe(compute: Compute) -> dict[str, Any]:
    """The hardware that a stage ran on, for its metrics file."""
    device = pick_device(compute)
    if device.type == "cuda":
        name, count = torch.cuda.get_device_name(), torch.cuda.device_count()
    else:
        info = Path("/proc/cpuinfo")
        lines = info.read_text().splitlines() if info.exists() else []
        names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
        name, count = names[0] if names else platform.machine(), cores()
    precision = "bf16" if pick_dtype(compute, device) == torch.bfloat16 else "fp32"
    return {"device": device.type, "name": name, "count": count, "precision": precision}
