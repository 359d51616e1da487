"""A model is whole or refused, whatever Hugging Face's cache holds of it."""

import shutil
from pathlib import Path

import pytest
from huggingface_hub import constants

from stages.fetch.hub import locate
from stages.params.models import HubModel
from stages.runtime.errors import UserError
from tests.support.workspaces import printed

NAME = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def weights_only(tmp_path):
    """A cache as `AutoModel.from_pretrained` leaves it, and a task that any real encoder solves."""
    whole = locate(HubModel(NAME))
    repository = tmp_path / "hub" / whole.parent.parent.name
    (snapshot := repository / "snapshots" / whole.name).mkdir(parents=True)
    for name in ("config.json", "model.safetensors"):
        shutil.copyfile(whole / name, snapshot / name)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(whole.name)
    nouns = "car road wall bird song game ship hand room tool king star river horse plant stone"
    splits = {"train": nouns.split()[:10], "dev": nouns.split()[10:13], "test": nouns.split()[13:]}
    for split, own in splits.items():
        rows = [f"I saw the {n}{s}\t{n}{s}\t3\t{len(s)}\n" for n in own for s in ("", "s")]
        Path(tmp_path, f"{split}.tsv").write_text("".join(rows))
    return tmp_path


def test_a_cache_with_only_the_weights_is_completed_or_offline_refused(weights_only, monkeypatch):
    command = "probe", weights_only, "--model", NAME, "--json"
    expected = printed(*command)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(weights_only / "hub"))
    with monkeypatch.context() as offline, pytest.raises(UserError, match="has no tokenizer"):
        offline.setattr(constants, "HF_HUB_OFFLINE", True)
        printed(*command)
    assert printed(*command) == expected and '"accuracy": 0.5,' not in expected
