"""Write each run's decipherments, a row for each sentence, checkpoint and draw."""

import pandas as pd

from ...params.compute import Compute
from ...params.evaluation import Evaluation
from ...params.launch import Launch
from ...params.reading import Params
from ...records import paths, storage
from ...records.decipherment import MAIN, Decoding, Sample
from ...runtime.files import atomic
from ...runtime.launch import launch
from ...runtime.units import Unit
from ..decipherments import TEXT_COLUMNS
from ..runs import Run, analysed_seeds, planned
from ..samples import SAMPLES
from .pieces import SAMPLE, Decoder


def decoder_of(run: Run, params: Params) -> Decoder:
    """Further draws and a sample are for the runs that get the whole analysis at one seed."""
    own = run.seed == ({MAIN: params.seed} | analysed_seeds(params)).get(run.experiment)
    numbers = range(1, len(run.train.checkpoints) + 1)
    return Decoder(
        [paths.checkpoint(paths.CHECKPOINTS / run.name, number) for number in numbers],
        run.language,
        paths.sentences(run.language, "evaluation"),
        run.encryption,
        params.get("evaluation", Evaluation) if own else Evaluation(1, 1),
        SAMPLES.get(run.language) if own else None,
        params.seed,
        run.longest,
        params.get("compute", Compute),
    )


def main(params: Params) -> None:
    runs = planned(params)
    decoders = [decoder_of(run, params) for run in runs]
    units = [
        Unit("decode", run.name, decoder, {"CIPHERS": [run.cipher]})
        for run, decoder in zip(runs, decoders, strict=True)
    ]
    sizes = [sum(file.stat().st_size for file in d.checkpoints[0].iterdir()) for d in decoders]
    costs: dict[Unit, float] = {
        unit: size * sum(len(piece.sentences) for piece in decoder.pieces())
        for unit, size, decoder in zip(units, sizes, decoders, strict=True)
    }
    gigabytes = 0.7 + 3 * max(sizes) / 2**30
    launch(costs, gigabytes, params.get("compute", Compute), params.get("launch", Launch))

    evidence, curves, metrics = {}, [], {}
    with atomic(paths.DECODED) as folder:
        for run, decoder, unit in zip(runs, decoders, units, strict=True):
            table = pd.concat(storage.read_table(unit.folder / p.name) for p in decoder.pieces())
            storage.write_table(folder / paths.decoded(run.name).name, table)
            evidence[tuple(run.labels.values())] = table.drop(columns=TEXT_COLUMNS)
            means = table[table.draw == 0].groupby("step").cer.mean()
            curves.append(means.reset_index().assign(run=run.name))
            sample = storage.read(unit.folder / SAMPLE, Sample) if decoder.sample else None
            metrics[run.name] = Decoding(means.iloc[0], means.iloc[-1], sample)
    labels = list(runs[0].labels)
    storage.write_table(
        paths.TRANSFORMER_ERRORS, pd.concat(evidence, names=labels).reset_index(labels)
    )
    storage.write_csv(paths.CER_CURVES, pd.concat(curves))
    storage.write(paths.metrics("decode"), metrics)
