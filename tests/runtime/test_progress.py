import pytest

from stages.cli.profiles import profile_params
from stages.decipherment.runs import planned
from stages.fetch.check.settings import validate
from stages.params.reading import Params, overlay
from stages.runtime import forecast
from stages.runtime.progress import Progress


def test_dvcs_lines_become_a_count_of_stages_with_the_time_left(capsys):
    progress = Progress(["check", "train", "report"], {"train": 500, "report": 100})
    lines = ["Stage 'check' didn't change, skipping", "", "Running stage 'train':", "> python -m x"]
    for line in [*lines, "a resumes after step 9", "Updating lock file 'dvc.lock'"]:
        progress.tell(line)
    assert capsys.readouterr().out.splitlines() == [
        "Running stage 'train': stage 2 of 3, about 10 minutes left",
        "a resumes after step 9",
    ]


def test_the_forecast_grows_with_the_work_and_with_a_slower_machine(monkeypatch):
    def seconds(gflops, changes, loop=0.003):
        monkeypatch.setattr(forecast, "_loop_seconds", lambda: loop)
        monkeypatch.setattr(forecast, "_gflops", lambda _: gflops)
        params = Params(overlay(profile_params("small"), changes))
        return forecast.forecast(validate(params), planned(params))

    plain, longer = seconds(400, {}), seconds(400, {"train": {"examples": {"steps": 9600}}})
    assert longer["train"] > 3 * plain["train"] and longer["probe"] == plain["probe"]
    assert seconds(100, {})["probe"] > 2 * plain["probe"]
    twice = {stage: 2 * own for stage, own in plain.items()}
    assert seconds(200, {}, loop=0.006) == pytest.approx(twice)
    assert seconds(400, {"probe": {"classifier": {"seeds": 2}}})["probe"] < plain["probe"]
    assert seconds(400, {"inspect": {"enabled": False}})["inspect"] < plain["inspect"] / 5

    def game(per_fold):
        players = {"encoders": ["mbert"], "tasks": ["de-NOUN-Case"], "per_fold": per_fold}
        return seconds(400, {"probe": {"nine_players": players}})["probe"] - plain["probe"]

    assert game(16) == pytest.approx(game(None) / 8)  # a fold has 128 examples
