"""Every other stage depends on this one's output, which never changes.

So it always runs before them, and never makes them run again.
"""

import shutil

from ...params.reading import Params
from ...params.whole import Settings
from ...records import paths, storage
from ...runtime.errors import UserError
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from ..hub import locate
from . import files
from .models import Trial
from .settings import encoders, pretrained, validate


def _check_machine(settings: Settings) -> None:
    compute, launch = settings.compute, settings.launch
    if launch.slurm and not shutil.which("sbatch"):
        raise UserError("param launch.slurm is set, but this machine has no Slurm")
    if compute.device == "cuda" or (launch.devices and not launch.slurm):
        from ...model.devices import process_count

        process_count(compute, None if launch.slurm else launch.devices)


def main(params: Params) -> None:
    settings = validate(params)
    files.check_hashes(params, settings)
    files.check_cipher_study(settings)
    files.check_probing_study(settings)
    _check_machine(settings)
    trials = [Trial("language model", locate(settings.annotate.language_model))]
    trials += [Trial("decipherer", locate(model)) for model in pretrained(params)]
    trials += [
        Trial("encoder", locate(model), settings.probe.layer)
        for model in encoders(settings).values()
    ]
    units = [Unit("check", each.role.replace(" ", "-"), each) for each in trials]
    complete({unit.folder: unit for unit in units}.values(), worker_count(len(units), gigabytes=3))
    storage.write(paths.CHECKED, True)
