"""Write work/decode/<run>.parquet, a row for each sentence, checkpoint and draw."""

from pathlib import Path

import pandas as pd

from .. import params, prepared, resume
from ..files import atomic, write_csv, write_json
from ..launch import launch
from ..params.cipher import CipherParams
from ..params.compute import Compute
from ..params.evaluation import Evaluation
from ..params.launch import Launch
from ..params.prepare import Prepare
from ..runs import planned
from .pieces import Decoder


def main() -> None:
    resume.clear("train")  # DVC has recorded the checkpoints by now
    runs, state = planned(), resume.state_folder("decode")
    compute = params.section("compute", Compute)
    decoder = Decoder(
        params.section("cipher", CipherParams),
        params.section("evaluation", Evaluation),
        compute,
        params.seed(),
        params.section("prepare", Prepare).cut_at,
        state,
    )
    launch(decoder, runs, compute, params.section("launch", Launch), state)

    curves, metrics = [], {}
    with atomic(Path("work/decode")) as folder:
        folder.mkdir()
        for run in runs:
            pieces = decoder.pieces(run, len(prepared.sentences(run.language, "evaluation")))
            table = pd.concat(pd.read_parquet(piece.path) for piece in pieces)
            table.to_parquet(folder / f"{run.name}.parquet", index=False)
            means = table[table.draw == 0].groupby("step").cer.mean()
            curves.append(means.reset_index().assign(run=run.name))
            metrics[run.name] = {"first_cer": means.iloc[0], "last_cer": means.iloc[-1]}
    write_csv(Path("results/cer.csv"), pd.concat(curves))
    write_json(Path("results/decode.json"), metrics)
    resume.clear("decode")
