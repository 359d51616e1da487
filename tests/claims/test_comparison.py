import json
import subprocess

import numpy as np
import pytest

from claims.comparison import compare
from claims.spread import SPREAD, tolerance, tolerances
from stages.records.run import load
from stages.runtime.yaml_files import read_yaml
from tests.support.workspaces import ROOT, call, clone_of, edit_json, refusal, succeed


def shifted(folder, by, noise):
    """The committed run, with every last CER moved, as if it had been made at another noise."""

    def change(metrics):
        for cell in (cell for cell in metrics["cells"] if cell["checkpoint"] == 8):
            cell["cer"] = {end: value + by for end, value in cell["cer"].items()}

    clone = clone_of(ROOT, folder)
    edit_json(clone / "results/analyse.json", change)
    for stage in ("train", "decode", "classical", "inspect"):
        record = clone / f"results/provenance/{stage}.json"
        edit_json(record, lambda found: found["params"]["cipher"].update(noise=noise))
    return clone


def test_a_tolerance_on_paper_and_how_often_two_new_runs_pass_it():
    # The variances are 1 and 4, so the pooled one is 2.5, on 4 degrees; t is 8.610 at 99.9%.
    assert tolerance([[0, 1, 2], [0, 2, 4]]) == round(8.610 * 5**0.5)
    draws = np.random.default_rng(0).normal(size=(3000, 11))
    beyond = sum(abs(row[9] - row[10]) > tolerance(row[:9].reshape(3, 3).tolist()) for row in draws)
    assert beyond <= 10  # 3 are expected


def test_every_figure_has_a_tolerance_from_three_seeds_or_more():
    found = compare([load(ROOT)] * 2, ["a", "b"])
    assert len(read_yaml(SPREAD)["seeds"]) >= 3 and all(tolerances().values())
    assert found.agree and all(row.tolerance for row in [*found.claims, *found.figures])


def test_a_run_of_one_language_is_held_against_that_language_alone(tmp_path):
    def english(metrics):
        metrics["cells"] = [cell for cell in metrics["cells"] if cell["language"] == "en"]

    edit_json((clone := clone_of(ROOT, tmp_path)) / "results/analyse.json", english)
    for record in (clone / "results/provenance").iterdir():
        edit_json(record, lambda found: found["params"].update(languages=["en"]))
    rows = [row for row in compare([load(ROOT), load(clone)], ["a", "b"]).claims if row.headline]
    assert len(rows) == 3 and all(row.agree and len(set(row.values)) == 1 for row in rows)


@pytest.mark.parametrize(
    ("by", "agree", "status"), [(0.004, True, 0), (0.08, False, 0), (0.2, False, 1)]
)
def test_runs_agree_within_the_spread_and_a_headline_decides_the_status(
    by, agree, status, tmp_path
):
    done = call("compare", ROOT, shifted(tmp_path, by, 0.3), "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert (found["agree"], done.returncode) == (agree, status)
    assert found["params"] == {"cipher.noise": [0.15, 0.3]}


def test_three_runs_get_a_plot_against_the_params_that_differ(tmp_path):
    runs = [shifted(tmp_path / str(noise), noise / 50, noise) for noise in (0.2, 0.3)]
    assert "cipher.noise: 0.15 | 0.2 | 0.3" in succeed("compare", ROOT, *runs, cwd=tmp_path)
    assert "cipher.noise" in (tmp_path / "compare.svg").read_text()


def test_head_is_held_against_the_working_results(tmp_path):
    clone, git = clone_of(ROOT, tmp_path), ["git", "-c", "user.name=a", "-c", "user.email=a@b.c"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Results"]):
        subprocess.run([*git, *command], cwd=clone, check=True, capture_output=True)
    assert "The runs agree" in succeed("compare", cwd=clone)
    edit_json(clone / "results/analyse.json", lambda m: m["cells"][7]["cer"].update(value=0.2))
    assert "The runs do not agree" in succeed("compare", cwd=clone)
    assert "is not a folder with a run" in refusal("compare", "nowhere", cwd=clone)
