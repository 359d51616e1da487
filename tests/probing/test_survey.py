"""Many ready-made tasks: the command on a folder, and the means over them."""

import json
import os
import random
import shutil
import signal
import subprocess
import time
import weakref

import pandas as pd
import pytest
import torch
from scipy.stats import bootstrap

from stages.params.probing import Classifier
from stages.probing.contrasts.survey import survey
from stages.probing.probe.encoder import Encoder
from stages.probing.probe.experiment import Experiment
from stages.probing.probe.survey import groups
from stages.probing.task_files import read_task, tasks_under
from tests.support import workspaces
from tests.support.models import write_bert
from tests.support.texts import write_ready_tasks
from tests.support.workspaces import call, printed, refusal, succeed


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"))


def czech_experiments(folder, encoder):
    (own,) = groups(tasks_under(write_ready_tasks(folder, ["Czech"]))).values()
    return [Experiment(read_task(path), encoder, Classifier(), 0) for path in own.values()]


@pytest.mark.parametrize(("dtype", "rounding"), [(torch.float32, 1e-5), (torch.bfloat16, 0.1)])
def test_a_languages_sentences_are_encoded_once_and_as_they_are_alone(
    bert, tmp_path, dtype, rounding
):
    encoder = Encoder(bert, torch.device("cpu"), dtype)
    together, alone = (czech_experiments(tmp_path / name, encoder) for name in "ab")
    encoded = []
    with encoder.model.embeddings.register_forward_hook(lambda *at: encoded.append(len(at[2]))):
        found = [each.clean for each in Experiment.in_turn(together, tmp_path)]
    sentences = {e.words for each in alone for part in each.task.values() for e in part}
    assert sum(encoded) == len(sentences) < sum(len(x) for own in found for x in own.values())
    torch.testing.assert_close(found, [each.clean for each in alone], atol=rounding, rtol=0)


def test_only_one_tasks_vectors_are_in_memory_at_a_time(bert, tmp_path):
    left = czech_experiments(tmp_path, Encoder(bert, torch.device("cpu"), torch.float32))
    seen = []
    for each in Experiment.in_turn(left, tmp_path):
        held = next(iter(each._kept.values()))
        examples = sum(map(len, each.task.values()))
        assert held.untyped_storage().nbytes() <= examples * held.nbytes
        assert not any(other._kept for other in left)
        assert not any(earlier() for earlier in seen)
        seen.append(weakref.ref(each))
    assert len(seen) == 2


def test_a_group_is_bounded(tmp_path):
    found = groups({f"{at}/Czech": tmp_path / f"{at}/Czech" for at in range(20)})
    assert list(map(len, found.values())) == [16, 4]


def kill_after_one_unit(command, folder):
    """On one core, so that the units are done in turn."""
    process = subprocess.Popen(
        [workspaces.BIN / "cipherlens", *map(str, command)],
        cwd=folder,
        env=workspaces.ENVIRONMENT,
        preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]),
    )
    while not any(folder.glob("cache/cipherlens/survey/*/.finished.json")):
        assert process.poll() is None
        time.sleep(0.002)
    process.kill()
    assert process.wait() == -signal.SIGKILL


def test_the_command_takes_a_folder_and_goes_on_after_a_kill(bert, tmp_path, monkeypatch):
    monkeypatch.setitem(workspaces.ENVIRONMENT, "XDG_CACHE_HOME", str(tmp_path / "cache"))
    tasks = write_ready_tasks(tmp_path / "tasks", ["Czech", "Urdu"])
    command = "probe", tasks, "--model", bert, "--layer", 1, "--perturb", "TARG"
    rows = json.loads(succeed(*command, "--json", cwd=tmp_path))
    assert [row["task"] for row in rows[::2]] == list(tasks_under(tasks))
    assert all(row["accuracy"] > 0.9 for row in rows[::2]) and rows[1]["accuracy"] < 0.75

    shutil.rmtree(tmp_path / "cache")
    kill_after_one_unit(command, tmp_path)
    done = call(*command, "--json", cwd=tmp_path)
    assert "1 of 2 units are kept" in done.stderr and json.loads(done.stdout) == rows
    mean = sum(row["accuracy"] for row in rows[::2]) / 4
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert f"mean none retrained {mean:.3f}" in " ".join(printed(*command).split())

    shutil.move(tasks / "number_noun/Urdu/dev.tsv", tmp_path)
    assert "number_noun/Urdu has no dev.tsv" in refusal(*command, cwd=tmp_path)


def answers_with(accuracy):
    """Each task has ten examples, and `accuracy` has by task how many each model gets right."""
    return pd.DataFrame(
        {"task": task, "model": model, "correct": float(at < right)}
        for task, own in accuracy.items()
        for model, right in zip(("a", "b", "majority"), own, strict=True)
        for at in range(10)
    )


def test_means_and_wins_on_paper():
    accuracy = {"x/case_noun/Urdu": (6, 8, 5), "x/case_adj/Urdu": (7, 7, 5)}
    accuracy["x/tense_verb/Old_Irish"] = (10, 9, 2)
    found = survey(answers_with(accuracy), ["a", "b"], 10, 0)
    assert found.whole.accuracy["b"].value == 80 and found.whole.accuracy["b"].low is None
    assert (found.whole.tasks, found.whole.languages) == (3, 2)
    assert found.whole.wins == {"a": {"b": 1}, "b": {"a": 1}}
    assert found.by["feature"]["case"].lead["b"]["a"].value == 10
    assert found.by["language"]["Old_Irish"].accuracy["majority"].value == 20
    assert list(found.by["pos"]) == ["adj", "noun", "verb"]


def test_the_interval_is_scipys_over_languages_however_many_tasks_each_has():
    rng = random.Random(0)
    right = [rng.randrange(11) for _ in range(30)]
    accuracy = {
        f"x/f{copy}_noun/L{at}": (own, 0, 0) for at, own in enumerate(right) for copy in range(8)
    }
    found = survey(answers_with(accuracy), ["a", "b"], 4000, 0).whole.accuracy["a"]
    theirs = bootstrap([right], lambda x, axis: 10 * x.mean(axis), method="percentile", rng=0)
    assert (found.low, found.high) == pytest.approx(theirs.confidence_interval, abs=1)
