import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from stages.decipherment.runs import planned
from stages.fetch.check import machine
from stages.fetch.check.settings import validate
from stages.fetch.sources import check_addresses, fetch_all
from stages.params.data import Url
from stages.params.models import HubModel
from stages.params.reading import Params, overlay
from stages.records import paths
from stages.runtime.errors import UserError
from tests.support.nametag import StandIn
from tests.support.workspaces import ROOT

pytestmark = pytest.mark.usefixtures("here", "no_waiting")


def changed(**changes):
    return Params(overlay(Params.load(ROOT).values, changes))


def free_disk(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


def model_of(size):
    Path("model").mkdir()
    for name in ("model.safetensors", "pytorch_model.bin"):  # the same weights twice
        Path("model", name).write_bytes(bytes(size))
    return "model"


def test_a_dead_address_is_named_before_any_download(serve):
    host = serve(lambda path, _: (404 if path == "/b" else 200, b"text"))
    with pytest.raises(UserError, match=r"reaching .*/b failed: 404"):
        check_addresses({f"text/{name}": Url("url", [f"{host}/{name}"]) for name in "ab"})
    assert not paths.DATA.exists()


def test_downloads_need_twice_their_size_until_they_are_made(serve, monkeypatch):
    host = serve(lambda *_: (200, bytes(100)))
    wanted = {"text/en": Url("url", [f"{host}/a", f"{host}/b"])}
    free_disk(monkeypatch, 400)
    check_addresses(wanted)
    free_disk(monkeypatch, 399)
    with pytest.raises(UserError, match=r"the downloads .* need"):
        check_addresses(wanted)
    fetch_all(wanted)
    check_addresses(wanted)


def test_checkpoints_need_three_copies_for_each_run(monkeypatch):
    runs = planned(changed(model={"kind": "pretrained", "name": model_of(10)}))
    free_disk(monkeypatch, 6 * 8 * 3 * 10)
    machine.check_disk(runs)
    free_disk(monkeypatch, 6 * 8 * 3 * 10 - 1)
    with pytest.raises(UserError, match="the checkpoints need"):
        machine.check_disk(runs)


def test_the_largest_model_must_fit_the_memory(monkeypatch):
    models = [HubModel(model_of(10))]
    monkeypatch.setattr(machine, "memory", lambda: 10**9 + 10)
    machine.check_memory(models)
    (paths.WORD_VECTORS / "en").mkdir(parents=True)
    (paths.WORD_VECTORS / "en/cc.bin").write_bytes(bytes(11))
    with pytest.raises(UserError, match=r"word_vectors/en/cc\.bin needs 1\.0 GB of memory"):
        machine.check_memory(models)


def test_nametag_is_asked_once_and_must_have_the_pinned_model(serve):
    def check(reply):
        service = {"url": serve(reply), "model": "pinned"}
        settings = validate(changed(annotate={"nametag": {"cs": service}}))
        for _ in range(2):
            machine.check_nametag(settings)

    check(service := StandIn())
    assert service.answered == 1
    with pytest.raises(UserError, match="answered with model other, not pinned"):
        check(lambda *_: (200, b'{"model": "other", "result": ""}'))


def test_slurm_is_asked_about_the_job_as_it_will_be_submitted(monkeypatch):
    settings = validate(changed(launch={"slurm": {"partition": "gpu", "sbatch": {"qos": "a b"}}}))
    monkeypatch.setenv("PATH", str(Path.cwd()))
    with pytest.raises(UserError, match="has no Slurm"):
        machine.check_devices(settings)
    Path("sbatch").write_text('#!/bin/sh\nprintf "%s;" "$@" >&2\nexit 1\n')
    Path("sbatch").chmod(0o755)
    options = "--partition=gpu;--time=2880;--cpus-per-task=8;--mem=48G;--gres=gpu:1;--qos=a b"
    with pytest.raises(UserError, match=f"Slurm would refuse a job.* --test-only;{options};"):
        machine.check_devices(settings)


def test_a_gpu_that_pytorch_does_not_find_is_never_passed_over_in_silence(monkeypatch, capsys):
    Path("nvidia0").touch()
    monkeypatch.setattr(machine, "_DEVICE_FILES", Path())
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(torch.version, "cuda", None)
    machine.check_devices(validate(changed()))
    assert "has no CUDA, so the GPU is not used" in capsys.readouterr().err

    monkeypatch.setattr(torch.version, "cuda", "13.0")
    with pytest.raises(UserError, match="cannot reach its driver"):
        machine.check_devices(validate(changed()))
    machine.check_devices(validate(changed(compute={"device": "cpu"})))
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    machine.check_devices(validate(changed()))
