"""Write the classical solver's decipherments, in the columns that `decode` writes."""

import pandas as pd

from ...ciphers import settings_read
from ...params.cipher import CipherParams
from ...params.classical import Classical
from ...params.evaluation import Evaluation
from ...params.reading import Params
from ...records import paths, storage
from ...records.decipherment import Solving
from ...runtime.files import atomic, link_or_copy
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from ..decipherments import TEXT_COLUMNS
from ..samples import SAMPLES
from .draws import SUMMARY, TABLE, Draws
from .solver import SOLVED


def main(params: Params) -> None:
    cipher, units = params.get("cipher", CipherParams), {}
    for language in params.languages:
        for name in (name for name in cipher.names if name in SOLVED):
            work = Draws(
                language,
                paths.sentences(language, "train"),
                paths.sentences(language, "evaluation"),
                settings_read(name, cipher),
                params.get("classical", Classical),
                params.get("evaluation", Evaluation),
                SAMPLES.get(language),
                params.seed,
                params.get("prepare.cut_at", int),
            )
            # The solver makes its noised text with Caesar's cipher and a shift of 0.
            entries = {"CIPHERS": [name, "caesar"]}
            units[name, language] = Unit("classical", f"{name}-{language}", work, entries)
    complete(units.values(), worker_count(len(units), gigabytes=1, few=True))

    evidence, labels = {}, ["cipher", "language"]
    with atomic(paths.SOLVED) as folder:
        folder.mkdir()
        for pair, unit in units.items():
            link_or_copy(unit.folder / TABLE, folder / paths.solved(*pair).name)
            evidence[pair] = storage.read_table(unit.folder / TABLE).drop(columns=TEXT_COLUMNS)
    table = pd.concat(evidence, names=labels).reset_index(labels) if units else None
    storage.write_table(
        paths.CLASSICAL_ERRORS, pd.DataFrame(table, columns=None if units else labels)
    )
    metrics = {unit.name: storage.read(unit.folder / SUMMARY, Solving) for unit in units.values()}
    storage.write(paths.metrics("classical"), metrics)
