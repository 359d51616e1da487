import re

import cipherlens
import pandas as pd
import pytest

from claims.judge import judge_all
from stages.records.run import load
from stages.runtime.errors import UserError
from tests.support.workspaces import ROOT, change_params, clone_of, edit_json, read_json

TABLES = ("claims", "cells", "correlations", "predictors", "accuracies", "losses", "errors")


def test_the_tables_are_tidy_and_agree_with_the_records(smoke):
    run = cipherlens.load(smoke)
    assert run.studies == ("cipher", "probing") and run.verdicts["low-r2"].headline
    assert [len(getattr(run, name)) for name in TABLES[:5]] == [25, 24, 24 * 12, 24 * 10, 4]
    keys = ["solver", "cipher", "language", "checkpoint"]
    means = run.errors[run.errors.draw == 0].groupby(keys).cer.mean()
    pd.testing.assert_series_equal(means, run.cells.set_index(keys).cer.sort_index(), rtol=1e-5)


def test_a_run_keeps_the_params_that_made_it_and_two_runs_are_not_mixed(smoke, tmp_path):
    change_params(clone := clone_of(smoke, tmp_path), {"cipher": {"noise": 0.3}})
    assert load(clone).params.raw("cipher.noise") == 0.15
    edit_json(clone / "results/provenance/train.json", lambda m: m["params"].update(seed=1))
    with pytest.raises(UserError, match="mixes two runs"):
        load(clone).params  # noqa: B018


def test_results_of_format_1_open_whole_and_are_judged(released):
    run, stored = load(released), read_json(released / "results/contrasts.json")
    assert all(len(getattr(run, name)) for name in TABLES) and run.properties.shape == (3000, 14)
    assert len(run.errors) == 54 * 1000 and run.tasks and run.trees and run.training
    random = run.contrasts.random_models["mbert"]["random layers"]
    assert vars(random.accuracy) == stored["models"]["accuracy"]["mbert: random layers"]
    now = judge_all(run)
    assert len(run.claims) == 20 and not now["one-head-finds-the-key"].judged
    for id in ("vigenere-cer-drop", "enigma-length-dependence", "low-r2", "enigma-not-learned"):
        assert now[id].verdict == run.verdicts[id].verdict
    # These two rested on a value alone, and on a predictor that was worse than the mean.
    for id in ("correlations-small", "shap-near-zero"):
        assert (run.verdicts[id].verdict, now[id].verdict) == ("reproduced", "inconclusive")


def test_the_evidence_is_small_holds_no_text_and_is_documented():
    page, results = (ROOT / "docs/results.md").read_text(), ROOT / "results"
    files = [path for path in results.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 4e6
    named = set(re.findall(r"`([^`\n]+)`", page))
    properties = set(load(ROOT).analysis.cells[0].correlations)
    for path in (path for path in files if path.parent.name != "provenance"):
        assert path.relative_to(results).as_posix() in named
        if path.suffix in (".parquet", ".csv"):
            table = (pd.read_csv if path.suffix == ".csv" else pd.read_parquet)(path)
            assert set(table) <= named | properties, path
            assert (table.select_dtypes("str").nunique() < 60).all()
