"""Every other stage depends on this one's output, which never changes.

So it always runs before them, and never makes them run again.
"""

from ...decipherment.runs import planned
from ...params.reading import Params
from ...probing.trees.stanza_tagger import tag_with_stanza
from ...records import paths, storage
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from ..hub import locate
from . import files, machine
from .models import Trial
from .settings import encoders, hub_models, pretrained, stanza_languages, validate


def main(params: Params) -> None:
    settings = validate(params)
    files.check_hashes(params, settings)
    files.check_cipher_study(settings)
    files.check_probing_study(settings)
    machine.check_devices(settings)
    machine.check_memory(hub_models(params, settings))
    machine.check_disk(planned(params))
    machine.check_nametag(settings)
    trials = [Trial("language model", locate(settings.annotate.language_model))]
    trials += [Trial("decipherer", locate(model)) for model in pretrained(params)]
    trials += [
        Trial("encoder", locate(model), settings.probe.layer)
        for model in encoders(settings).values()
    ]
    units = [Unit("check", each.role.replace(" ", "-"), each) for each in trials]
    complete({unit.folder: unit for unit in units}.values(), worker_count(len(units), gigabytes=3))
    for language in stanza_languages(settings):
        tag_with_stanza(language, [["a"]], gpu=False)
    storage.write(paths.CHECKED, True)
