import re

import pytest
import yaml

from stages import params
from stages.cli.init import profile_params
from stages.runtime.errors import UserError
from stages.decipherment.runs import planned
from stages.decipherment.train.batches import total_steps
from stages.fetch.check.settings import validate


def written(folder, profile="small", changes=None):
    path = folder / "params.yaml"
    path.write_text(yaml.safe_dump(params.overlay(profile_params(profile), changes or {})))
    return path


@pytest.mark.parametrize(
    ("profile", "runs"), [("small", 6), ("smoke", 6), ("extended", 28), ("thesis", 6)]
)
def test_profiles_are_valid(profile, runs, tmp_path):
    path = written(tmp_path, profile)
    assert validate(path)["profile"] == profile
    assert len(planned(path)) == runs


def test_the_thesis_profile_has_the_published_schedule_and_no_aids(tmp_path):
    for run in planned(written(tmp_path, "thesis")):
        assert total_steps(run.train, 80_000) == 4200
        assert (run.model.name, run.train.optimiser.rate, run.seed) == (
            "google/byt5-small",
            2e-3,
            39,
        )
        assert (run.train.auxiliary_weight, len(run.train.checkpoints)) == (0, 8)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sede": 1}, "unknown param sede; did you mean seed?"),
        ({"cipher": {"nois": 0.1}}, "unknown param cipher.nois; did you mean cipher.noise?"),
        ({"cipher": {"noise": 1.5}}, "cipher.noise must be between 0 and 1"),
        ({"cipher": {"noise": "nan"}}, "cipher.noise must be finite"),
        ({"cipher": {"names": ["rot13"]}}, "cipher.names: unknown cipher 'rot13'"),
        ({"cipher": {"enigma": {"rotors": "I II IX"}}}, "cipher.enigma is not a valid setting"),
        ({"cipher": {"enigma": {"plugboard": "AB AC"}}}, "cipher.enigma is not a valid setting"),
        ({"cipher": {"enigma": {"display": "W"}}}, "cipher.enigma.display"),
        ({"train": {"batch": True}}, "train.batch must be a whole number"),
        ({"train": {"optimiser": {"kind": "sgd"}}}, "train.optimiser.kind must be one of"),
        ({"train": {"examples": {"steps": 5}}}, "train.checkpoints needs more than 5 steps"),
        ({"train": {"examples": {"longest": 300}}}, "train.examples.longest must be at most"),
        ({"train": {"by_cipher": {"enigma": {"bach": 1}}}}, "unknown param train.bach"),
        ({"languages": ["en", "fr"]}, "missing param data.text.fr"),
        ({"languages": ["en", "en"]}, "languages must be a list of one or more, none twice"),
        ({"prepare": {"evaluation": 5}}, "prepare.evaluation must be at least 20"),
        ({"tasks": {"names": ["German"]}}, "tasks.names[0] must be language-UPOS-Feature"),
        (
            {
                "experiments": {
                    "a": {
                        "ciphers": ["enigma"],
                        "languages": ["en"],
                        "seeds": [1],
                        "model": {"hedas": 1},
                    }
                }
            },
            "unknown param experiments.a.model.hedas",
        ),
    ],
)
def test_bad_params_are_refused_by_name(changes, message, tmp_path):
    with pytest.raises(UserError, match=re.escape(message)):
        validate(written(tmp_path, changes=changes))
