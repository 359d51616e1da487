"""Write the evidence on the ladder of solvers, on repaired letters and on the key."""

import pandas as pd

from ...model.devices import pick_device
from ...params.compute import Compute
from ...params.inspect import Inspect
from ...params.reading import Params
from ...records import paths, storage
from ...records.decipherment import MAIN
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from ..runs import Run, planned
from .keys import KeySearch
from .ladder import Ladder
from .repairs import Letters
from .subject import CIPHER, Subject

_EVIDENCE = {
    KeySearch: [paths.KEY_PROBES, paths.HEADS, paths.ATTENTION],
    Ladder: [paths.LADDER],
    Letters: [paths.REPAIRS],
}


def _work(run: Run, params: Params, workers: int) -> list[KeySearch | Ladder | Letters]:
    settings, language = params.get("inspect", Inspect), run.language
    subject = Subject(language, paths.sentences(language, "evaluation"), run.encryption, run.seed)
    numbers = range(1, len(run.train.checkpoints) + 1)
    folders = [paths.checkpoint(paths.CHECKPOINTS / run.name, number) for number in numbers]
    # The report follows the probe through training in one language; the claim reads only the end.
    folders = folders if language == params.languages[0] else folders[-1:]
    training, compute = paths.sentences(language, "train"), params.get("compute", Compute)
    outputs = paths.decoded(run.name), paths.solved(CIPHER, language)
    return [
        KeySearch(subject, folders, settings.key_sentences, run.longest, compute, workers),
        Ladder(subject, training, settings.sentences, settings.orders, settings.beam),
        Letters(subject, training, settings.sentences, *outputs),
    ]


def main(params: Params) -> None:
    wanted = MAIN, CIPHER, params.seed
    runs = planned(params) if params.get("inspect", Inspect).enabled else []
    runs = [run for run in runs if (run.experiment, run.cipher, run.seed) == wanted]
    folders = (paths.checkpoint(paths.CHECKPOINTS / run.name, 1) for run in runs)
    size = max((file.stat().st_size for folder in folders for file in folder.iterdir()), default=0)
    on_gpu = pick_device(params.get("compute", Compute)).type == "cuda"
    workers = 1 if on_gpu else worker_count(3 * len(runs), 1 + 3 * size / 2**30)
    works = [work for run in runs for work in _work(run, params, workers)]
    units = [
        Unit(
            "inspect",
            f"{type(work).__name__.lower()}-{work.subject.language}",
            work,
            {"CIPHERS": [CIPHER]},
        )
        for work in works
    ]
    complete(units, workers)

    for kind, files in _EVIDENCE.items():
        for path in files:
            tables = [
                storage.read_table(unit.folder / path.name).assign(language=work.subject.language)
                for work, unit in zip(works, units, strict=True)
                if isinstance(work, kind)
            ]
            storage.write_table(path, pd.concat(tables or [pd.DataFrame({"language": []})]))
