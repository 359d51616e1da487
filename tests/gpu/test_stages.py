"""The stages as DVC starts them, on the GPU, with the real sentences of `prepare`."""

import shutil
import subprocess
import sys

import pandas as pd
import pytest

from stages.params.reading import Params, overlay
from stages.records import paths
from stages.runtime import graph
from stages.runtime.yaml_files import yaml_text
from tests.support.models import write_byt5
from tests.support.workspaces import ROOT, read_json

RUN = "main-vigenere-en-39"


@pytest.fixture
def run(tmp_path):
    """A function that runs stages for English Vigenère, in a workspace of their own."""
    if not (ROOT / paths.PREPARED).exists():
        pytest.skip("needs the sentences: run `dvc repro prepare`")
    for name in (paths.GRAPH, paths.PINS):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("stages", paths.PREPARED):
        shutil.copytree(ROOT / name, tmp_path / name)
    narrowed = {"languages": ["en"], "cipher": {"names": ["vigenere"]}}
    params = overlay(Params.load(ROOT).values, narrowed | {"compute": {"device": "cuda"}})

    def stages(*names, **changes):
        (tmp_path / paths.PARAMS).write_text(yaml_text(overlay(params, changes)))
        for name in names:
            module = graph.stages(ROOT)[name].module
            command = [sys.executable, "-m", "stages.run_stage", module]
            subprocess.run(command, cwd=tmp_path, check=True)

    return stages


def test_a_run_of_small_ends_at_the_committed_cer(run, tmp_path):
    run("train", "decode")
    assert read_json(tmp_path / paths.metrics("train"))[RUN]["hardware"]["device"] == "cuda"
    found, committed = (
        pd.read_csv(root / paths.CER_CURVES).query("run == @RUN").cer.iloc[-1]
        for root in (tmp_path, ROOT)
    )
    print(f"\nThe last CER of {RUN} is {found:.4f} here, and {committed:.4f} in results/.")
    assert found == pytest.approx(committed, abs=0.01)


def test_the_thesiss_recipe_with_dropout_lowers_the_loss(run, tmp_path):
    model = {"kind": "pretrained", "name": str(write_byt5(tmp_path / "byt5"))}
    recipe = {
        "examples": {"kind": "epochs", "epochs": 1},
        "batch": 256,
        "decoder_batch": None,
        "optimiser": {"kind": "adamw", "rate": 0.01},
        "auxiliary_weight": 0,
        "guessed_prefix": False,
        "checkpoints": [0.1, 1],
    }
    run("train", "decode", model=model, train=recipe, launch={"micro_batch": 100})
    first, last = pd.read_csv(tmp_path / paths.LOSS_CURVES).query("split == 'dev'").loss
    assert last < first - 0.3
