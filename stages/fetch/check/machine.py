"""What this machine, its cluster and the services that it calls show to be wrong."""

import os
import sys
from pathlib import Path

from ...annotate.nametag import count_entities
from ...decipherment.runs import Run, checkpoint_bytes
from ...params.models import HubModel
from ...params.train import Pretrained
from ...params.whole import Settings
from ...records import paths
from ...runtime.errors import UserError
from ...runtime.files import files_under, require_disk
from ...runtime.parallel import memory
from ...runtime.slurm import try_slurm
from ..hub import locate, weight_bytes

_DEVICE_FILES = Path("/dev")
_LIBRARIES = 10**9  # the bytes that a stage takes before it loads a model


def _was_given_a_gpu() -> bool:
    """Slurm and containers hide the others by these files' rights, or by this variable."""
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1", "NoDevFiles")
    return not hidden and any(os.access(f, os.R_OK) for f in _DEVICE_FILES.glob("nvidia[0-9]*"))


def check_devices(settings: Settings) -> None:
    compute, launch = settings.compute, settings.launch
    if launch.slurm:
        try_slurm(launch.slurm, launch.devices or 1)
    devices = None if launch.slurm else launch.devices
    expected = compute.device == "auto" and _was_given_a_gpu()
    if not (expected or devices or compute.device == "cuda"):
        return
    import torch

    from ...model.devices import pick_device, process_count

    process_count(compute, devices)
    if expected and pick_device(compute).type == "cpu":
        if torch.version.cuda:
            raise UserError(
                f"this machine has an NVIDIA GPU, but PyTorch {torch.__version__} cannot reach its "
                "driver. See what nvidia-smi says, or hide the GPU with CUDA_VISIBLE_DEVICES= to "
                "work on the CPU."
            )
        print(f"PyTorch {torch.__version__} has no CUDA, so the GPU is not used.", file=sys.stderr)


def check_memory(models: list[HubModel]) -> None:
    """Each model is loaded whole. This is the least that can work, not all that is of use."""
    sizes = {model.name: weight_bytes(locate(model)) for model in models}
    for name, path in files_under(paths.WORD_VECTORS).items():
        sizes[str(paths.WORD_VECTORS / name)] = path.stat().st_size
    largest = max(sizes, key=sizes.__getitem__)
    if (needed := sizes[largest] + _LIBRARIES) > memory():
        raise UserError(
            f"{largest} needs {needed / 1e9:.1f} GB of memory or more, but this machine or its "
            f"container has {memory() / 1e9:.1f} GB"
        )


def check_disk(runs: list[Run]) -> None:
    """Once training has begun, its own stage works out what is still needed."""
    if paths.CHECKPOINTS.exists() or (paths.UNITS / "train").exists():
        return
    needed = sum(
        checkpoint_bytes(run, weight_bytes(locate(HubModel(model.name, model.revision))))
        for run in runs
        if isinstance(model := run.model, Pretrained)
    )
    require_disk(paths.WORK, needed, "the checkpoints")


def check_nametag(settings: Settings) -> None:
    """With a word of our own. The answer is kept, so a later check needs no network."""
    for language, service in settings.annotate.nametag.items():
        if language in settings.languages:
            count_entities([["Praha"]], service)
