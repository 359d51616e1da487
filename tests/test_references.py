"""Reference runs: making one, keeping it, and reading it beside the others."""

import json
import random
import shutil
import subprocess

import pytest

from claims import across
from claims.keep import MOST_BYTES, keep
from claims.recompute import verdict_differences
from report.manual import current_pages
from stages.cli.profiles import profile_params
from stages.fetch.addresses import expanded
from stages.fetch.check.settings import sources, validate
from stages.params.data import Url
from stages.params.reading import Params
from stages.records.reference import commit_of, references
from stages.records.run import load
from stages.runtime.errors import UserError
from stages.runtime.files import files_under
from tests.support.models import write_bert
from tests.support.texts import write_ready_tasks
from tests.support.workspaces import (
    ROOT,
    append,
    change_params,
    clone_of,
    copy_of,
    edit_json,
    succeed,
)


@pytest.mark.parametrize(
    ("profile", "files"), [("news", 51), ("gold-trees", 62), ("all-tasks", 762)]
)
def test_a_profiles_addresses_name_a_commit_and_a_hash(profile, files):
    wanted = sources(validate(Params(profile_params(profile)))).values()
    own = [source for source in wanted if isinstance(source, Url)]
    urls = [url for source in own for url in expanded(source)]
    assert all(source.sha256 for source in wanted) and len(set(urls)) == files
    assert {len(url.split("/")[5]) for url in urls} == {40}


def test_each_kept_run_is_small_and_names_no_local_path():
    for folder in references(ROOT):
        files = [folder / "params.yaml", *files_under(folder / "results").values()]
        assert sum(path.stat().st_size for path in files) <= MOST_BYTES
        assert "kind: local" not in files[0].read_text()


def test_the_sample_is_all_tasks_on_the_first_languages_of_a_seeded_shuffle():
    whole, sample = map(profile_params, ("all-tasks", "task-sample"))
    every, some = (
        expanded(validate(Params(values)).data.ready_tasks["acs"]) for values in (whole, sample)
    )
    languages = sorted({url.split("/")[-2] for url in every})
    random.Random(39).shuffle(languages)
    drawn = languages[: len({url.split("/")[-2] for url in some})]
    assert sorted(some) == sorted(url for url in every if url.split("/")[-2] in drawn)
    for values in (whole, sample):
        del values["profile"], values["data"]["ready_tasks"]
    assert whole == sample


def test_the_kept_survey_has_every_published_task_on_each_model():
    run = load(ROOT / "references/all-tasks")
    tasks = run.survey_answers.groupby("model").task.nunique().to_dict()
    assert tasks == {"majority": 247, "mbert": 247, "xlmr": 247}
    assert run.contrasts.survey.whole.languages == 42


def test_keeping_names_the_commit_and_refuses_other_code(smoke, tmp_path):
    checkout = copy_of(smoke, tmp_path)
    kept = keep(smoke, checkout)
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=checkout, text=True)
    assert (kept, commit_of(kept)) == (checkout / "references/smoke", head.strip())

    append(checkout / "stages/probing/probe/classifier.py", "CHANGED = True\n")
    with pytest.raises(UserError, match="not committed"):
        keep(smoke, checkout)
    author = "-c", "user.name=test", "-c", "user.email="
    subprocess.run(["git", *author, "commit", "-qm", "a", "stages"], cwd=checkout, check=True)
    with pytest.raises(UserError, match=r"did not make the run.*classifier\.py changed"):
        keep(smoke, checkout)
    with pytest.raises(UserError, match="stale"):
        keep(checkout, smoke)

    # New wording is no difference in a kept run, and another verdict is.
    edit_json(kept / "results/claims.json", lambda m: m["claims"][2].update(statement="Older."))
    assert not list(verdict_differences(load(kept)))
    edit_json(kept / "results/claims.json", lambda m: m["claims"][2].update(verdict="reproduced"))
    assert "low-r2 verdict" in next(verdict_differences(load(kept)))


def test_runs_that_disagree_are_said_to_and_the_manual_follows_them(tmp_path):
    clone = clone_of(ROOT, tmp_path)
    assert not current_pages(clone)
    shutil.rmtree(clone / "references", ignore_errors=True)
    shutil.copytree(clone / "results", (kept := clone / "references/other") / "results")
    shutil.copy(clone / "params.yaml", kept)
    (kept / "reference.json").write_text(json.dumps({"format": 1, "commit": "abcdef0" * 5}))

    def unlearn_enigma(metrics):
        for cell in metrics["cells"]:
            if cell["cipher"] == "enigma":
                cell["cer"] = {"value": 0.7, "low": 0.6, "high": 0.8}

    edit_json(kept / "results/analyse.json", unlearn_enigma)
    columns = across.columns(load(clone))
    assert columns == across.columns(load(kept))
    assert [row.id for row in across.rows(columns) if row.remark] == ["enigma-not-learned"]

    shutil.rmtree(clone / "docs")
    (page := clone / "README.md").write_text("a\n<!-- table: . tab-across -->\nb\n<!-- end -->\nc")
    written = current_pages(clone)[page]
    assert "| enigma-not-learned | ✗ | ✓ | the runs disagree |\n" in written
    assert "| at hand | abcdef0 |" in written and "\nb\n" not in written
    page.write_text(written)
    assert not current_pages(clone)


def test_ready_tasks_random_models_and_an_analysed_experiment_reach_the_report(
    smoke, tmp_path, serve
):
    site, languages = serve(lambda *_: (404, b"")), ["A", "B", "C", "D", "E"]
    write_ready_tasks(tmp_path / "mirror/127.0.0.1", languages)
    url = site + "/{number_noun,tense_verb}/{A,B,C,D,E}/{train,dev,test}.tsv"
    models = {
        name: {"name": str(write_bert(tmp_path / name, seed=seed)), "revision": None}
        for seed, name in enumerate(("mbert", "xlmr"))
    }
    wide = {"ciphers": ["vigenere"], "languages": ["de"], "seeds": [7], "model": {"d_ff": 96}}
    change_params(
        workspace := copy_of(smoke, tmp_path),
        {
            "claims": {"judge": True},
            "data": {"ready_tasks": {"own": {"kind": "url", "urls": [url]}}},
            "probe": {"encoders": models, "perturb_random": True},
            "experiments": {"wide": wide | {"analysed": True}},
        },
    )
    succeed("run", workspace, "--mirror", tmp_path / "mirror")
    run = load(workspace)
    whole, answers = run.contrasts.survey.whole, run.survey_answers
    assert (whole.tasks, whole.languages, len(answers)) == (10, 5, 10 * 3 * 20)
    assert whole.accuracy["xlmr"].value == pytest.approx(
        100 * answers.correct[answers.model == "xlmr"].mean()
    )
    assert "10 ready-made tasks" in run.verdicts["xlmr-beats-mbert"].measured
    assert len(run.contrasts.random_models["mbert"]["random"].drops["frozen"]) == 10

    errors = run.errors.query("experiment == 'wide' and checkpoint == 3")
    last = run.analysis.with_experiment("wide").run("vigenere", "de")[-1]
    assert last.cer.value == pytest.approx(errors.cer[errors.draw == 0].mean(), abs=1e-5)
    assert last.cer == run.analysis.experiments[0].cer and last.ceiling and last.planted
    assert run.analysis.cells == load(smoke).analysis.cells
    about = {claim.id for claim in run.verdicts.claims if claim.by_experiment}
    assert {"vigenere-final-cer", "low-r2"} <= about and "enigma-not-learned" not in about

    page = (workspace / "report/out/report.html").read_text()
    for label in ("survey-language", "random", "analysed", "analysed-verdicts", "needed"):
        assert f'id="tab-{label}"' in page
    assert "follows from the evidence" in succeed("verify", workspace)
    with pytest.raises(UserError, match="local path"):
        keep(workspace, workspace)
