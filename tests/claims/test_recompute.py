"""A number that does not follow from the evidence is named, even if the lock was doctored too."""

import hashlib

import pandas as pd
import pytest

from claims import recompute
from stages.records.run import load
from tests.support.workspaces import ROOT, call, clone_of, edit_json, succeed


def doctor(clone, name, change):
    """Change a result, and its hash wherever dvc.lock has it."""
    path, lock = clone / "results" / name, clone / "dvc.lock"
    before = hashlib.md5(path.read_bytes()).hexdigest()
    edit_json(path, change)
    lock.write_text(lock.read_text().replace(before, hashlib.md5(path.read_bytes()).hexdigest()))


def test_verify_passes_in_a_clone_and_names_a_doctored_r2(smoke, tmp_path):
    clone = clone_of(smoke, tmp_path)
    assert "follows from the evidence" in succeed("verify", clone)
    doctor(
        clone, "analyse.json", lambda m: m["cells"][2]["predictors"]["MLP"]["r2"].update(value=9)
    )
    done = call("verify", cwd=clone)
    assert done.returncode == 1 and not (clone / "work").exists()
    assert "cells [transformer vigenere en 39 3] predictors MLP r2 value: 9.0 is" in done.stdout


def test_pytest_claims_names_a_doctored_mean(tmp_path):
    clone = clone_of(ROOT, tmp_path)
    doctor(clone, "analyse.json", lambda m: m["cells"][7]["cer"].update(value=0.07))
    done = call("claims/test_findings.py", program="pytest", cwd=clone)
    assert done.returncode == 1 and "[transformer vigenere en 39 8] cer: 0.07 is" in done.stdout


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        (
            "analyse.json",
            lambda m: m["cells"][1]["correlations"]["e_share"].update(value=0.5),
            "[transformer vigenere en 39 2] correlations e_share",
        ),
        ("analyse.json", lambda m: m["cells"].pop(), "[classical enigma cs 39 0]"),
        (
            "decode.json",
            lambda m: m["main-enigma-cs-39"].update(last_cer=0),
            "enigma-cs-39 last_cer",
        ),
        ("classical.json", lambda m: m["enigma-de"].update(key_found=0.5), "enigma-de key_found"),
        ("annotate.json", lambda m: m["median"]["de"].update(length=1), "de length"),
        (
            "contrasts.json",
            lambda m: m["models"]["accuracy"]["mbert"].update(low=1),
            "models accuracy mbert low",
        ),
        ("claims.json", lambda m: m["claims"][2].update(verdict="reproduced"), "[low-r2] verdict"),
    ],
)
def test_the_quick_checks_name_what_was_doctored(name, change, named, smoke, tmp_path):
    edit_json((clone := clone_of(smoke, tmp_path)) / "results" / name, change)
    run = load(clone)
    found = [line for study in run.studies for line in recompute.quick_differences(run, study)]
    (line,) = [*found, *recompute.verdict_differences(run)][:1]
    assert name in line and named in line


def test_doctored_evidence_no_longer_gives_the_metrics(smoke, tmp_path):
    path = (clone := clone_of(smoke, tmp_path)) / "results/evidence/probes.parquet"
    pd.read_parquet(path).assign(correct=1.0).to_parquet(path)
    assert list(recompute.quick_differences(load(clone), "probing"))
