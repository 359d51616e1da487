"""The DVC graph, in the smoke profile."""

import json
import shutil
import subprocess

import pandas as pd
import pytest

from claims.freshness import stale_stages
from stages.params.reading import Params
from stages.records.run import load
from tests.support.texts import ATBASH
from tests.support.workspaces import (
    append,
    call,
    change_params,
    clone_of,
    copy_of,
    dvc,
    new_workspace,
    read_json,
    results,
    succeed,
)


def units(workspace):
    """By kind and name, without the key."""
    return {
        path: f"{path.parent.name} {path.name[:-17]}" for path in workspace.glob("work/units/*/*")
    }


def as_a_user(workspace):
    for key, value in (("user.name", "test"), ("user.email", "test@example.org")):
        subprocess.run(["git", "config", key, value], cwd=workspace, check=True)
    return workspace


def test_the_graph_runs_judges_nothing_and_then_reruns_nothing(smoke, tmp_path):
    smoke = copy_of(smoke, tmp_path)
    run = load(smoke)
    assert (run.verdicts.profile, set(run.claims.verdict)) == ("smoke", {"inconclusive"})
    assert len(run.analysis.cells) == 6 * 3 + 6 and run.contrasts.tasks == ["de-NOUN-Number"]
    assert "Running stage" not in succeed("run", smoke)
    done = call("claims", program="pytest", cwd=smoke)
    assert done.returncode == 1 and "no headline claim was judged" in done.stdout
    assert "1 failed, 3 passed, 25 skipped" in done.stdout


def test_all_checkpoints_and_the_classical_solver_see_the_same_ciphertexts(smoke):
    model = pd.read_parquet(smoke / "work/decode/main-vigenere-de-39.parquet")
    classical = pd.read_parquet(smoke / "work/classical/vigenere-de.parquet")
    assert set(
        pd.concat([model, classical]).groupby(["draw", "sentence"]).ciphertext.nunique()
    ) == {1}
    assert model.ciphertext.nunique() == 2 * 24


def test_only_what_is_new_is_computed_and_a_reverted_edit_comes_from_the_cache(smoke, tmp_path):
    workspace = copy_of(smoke, tmp_path)
    before = units(workspace)
    for path in workspace.glob("stages/**/*.py"):
        append(path, "# a comment\n")
    append(workspace / "stages/ciphers.py", ATBASH)
    changes = {
        "languages": ["de"],
        "cipher": {"names": ["vigenere", "atbash"]},
        "train": {"repeat_seeds": [40]},
        "tasks": {"names": ["de-NOUN-Number", "de-NOUN-Case", "de-ADV-Tense"]},
    }
    change_params(workspace, changes)
    succeed("run", workspace)
    new = {name for path, name in units(workspace).items() if path not in before}
    runs = ["vigenere-de-40", "atbash-de-39", "atbash-de-40"]
    jobs = [
        "mbert-perturbations",
        "mbert-three-players",
        "baselines",
        *(f"mbert-random{part}" for part in ("", "-layers", "-embeddings")),
    ]
    assert new == {
        *(f"{stage} main-{run}" for stage in ("train", "decode") for run in runs),
        *(f"analyse transformer-{r}-{at}-{10 * 2 ** (at - 1)}" for r in runs for at in (1, 2, 3)),
        "inspect keysearch-de",  # the first language is probed at every checkpoint
        *(f"probe de-NOUN-Case-{job}" for job in jobs),
    }
    assert any(
        line.startswith("Probing: 2 tasks") for line in load(workspace).verdicts.substitutions
    )

    subprocess.run(["git", "checkout", "params.yaml", "stages"], cwd=workspace, check=True)
    for folder in ("data", "work/replaced"):
        shutil.rmtree(workspace / folder)
    shutil.copytree(smoke / "data", workspace / "data")  # which spares the downloads
    said = succeed("run", workspace)
    assert said.count("is cached") == 13 and said.count("Running stage") == 1
    assert results(workspace) == results(smoke)
    succeed("clean", workspace)
    assert set(units(workspace).values()) == {
        name for name in before.values() if not name.startswith("check")
    }


def test_the_statistics_run_again_from_git_alone(smoke, tmp_path):
    clone = clone_of(smoke, tmp_path)
    dvc(clone, "config", "core.no_scm", "true")
    for name in ("analyse.json", "contrasts.json", "claims.json"):
        (clone / "results" / name).unlink()
    for stage in ("analyse", "contrasts", "claims"):
        dvc(clone, "repro", "--single-item", stage)
    assert results(clone) == results(smoke)


def test_one_study_runs_alone_in_an_unpacked_archive(smoke, tmp_path):
    """Its units are kept from the other workspace, so this takes little time."""
    workspace = new_workspace(tmp_path / "w", "--profile", "smoke", "--set", "claims.judge=true")
    shutil.rmtree(workspace / ".git")
    shutil.copytree(smoke / "work/units", workspace / "work/units")
    said = succeed("run", workspace, "--study", "probing")
    assert "6 of 6 stages are due" in said and "stage 5 of 6" in said
    assert "The probing study:" in said and "Of 10 published claims" in said
    assert not (workspace / "work/train").exists()
    verdicts = load(workspace).verdicts
    assert verdicts["target-matters-most"].judged and not verdicts["low-r2"].judged
    page = (workspace / "report/out/probing/report.html").read_text()
    assert "The probing study" in page and "Vigenère" not in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda w: change_params(w, {"analyse": {"fold": 3}}), "unknown param analyse.fold"),
        (lambda w: change_params(w, {"probe": {"layer": 99}}), "there is no layer 99"),
        (lambda w: change_params(w, {"annotate": {"leave_out": ["x"]}}), "leave_out names x"),
        (
            lambda w: append(w / "data/text/en/fortunes-art.prose", "more"),
            "data/text/en is missing, changed",
        ),
    ],
)
def test_plain_dvc_repro_stops_before_any_work(change, message, smoke, tmp_path):
    change(workspace := copy_of(smoke, tmp_path))
    done = call("repro", program="dvc", cwd=workspace)
    assert done.returncode and message in done.stderr and done.stdout.count("Running stage") == 1


def test_params_edited_during_a_stage_leave_no_record_of_it(smoke, tmp_path):
    workspace = copy_of(smoke, tmp_path)
    edit = (
        "\n_p = Path('params.yaml')\n_p.write_text(_p.read_text().replace('seed: 39', 'seed: 1'))\n"
    )
    append(workspace / "stages/probing/contrasts/main.py", edit)
    done = call("repro", "--single-item", "contrasts", program="dvc", cwd=workspace)
    assert done.returncode and "param seed changed while `contrasts` ran" in done.stderr
    assert stale_stages(workspace)["contrasts"] == "it has not run"
    done = call("repro", "--single-item", "claims", program="dvc", cwd=workspace)
    assert done.returncode and "prepare: param seed changed" in done.stderr


def test_a_language_called_no_survives_an_experiment(smoke, tmp_path):
    (tmp_path / "no.txt").write_text("Dette er en setning.\n")
    parser = (
        f"data.parsers.no={{kind: local, paths: [{json.dumps(str(smoke / 'data/parsers/en'))}]}}"
    )
    options = "--corpus", f"no={tmp_path}/no.txt", "--set", parser
    workspace = as_a_user(new_workspace(tmp_path / "w", "--profile", "smoke", *options))
    succeed("-m", "stages.fetch", program="python", cwd=workspace)
    dvc(workspace, "exp", "run", "check", "-S", "train.optimiser.rate=1e-5")
    assert Params.load(workspace).languages == ["no"]
    assert read_json(workspace / "work/checked.json")


def test_experiments_metrics_plots_and_a_remote(smoke, tmp_path):
    workspace = as_a_user(copy_of(smoke, tmp_path))
    ran = dvc(workspace, "exp", "run", "claims", "--name", "judged", "-S", "claims.judge=true")
    assert ran.count("Running stage") == 2  # check and claims
    for shown in (dvc(workspace, "exp", "show", "--csv"), dvc(workspace, "metrics", "show")):
        assert "cer.main-enigma-cs-39" in shown and "verdict.low-r2" in shown
    assert "The runs agree" in succeed("compare", "judged", smoke, cwd=workspace)
    plots = json.loads(dvc(workspace, "plots", "show", "--json", "results/cer.csv"))
    assert "main-enigma-cs-39" in str(plots["data"]) and "errors" not in plots

    dvc(workspace, "remote", "add", "--default", "store", tmp_path / "store")
    dvc(workspace, "push")
    subprocess.run(["rm", "-rf", "work", "data", ".dvc/cache"], cwd=workspace, check=True)
    dvc(workspace, "pull")
    path = "work/train/main-enigma-cs-39/checkpoint-3/model.safetensors"
    assert (workspace / path).read_bytes() == (smoke / path).read_bytes()
