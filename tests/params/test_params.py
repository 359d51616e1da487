import re

import pytest

from stages.cli.profiles import profile_params
from stages.decipherment.runs import planned
from stages.decipherment.train.batches import total_steps
from stages.fetch.check.settings import validate
from stages.params.reading import Params, overlay
from stages.runtime.errors import UserError
from stages.runtime.yaml_files import parse_yaml, yaml_text


def chosen(profile="small", changes=None):
    return Params(overlay(profile_params(profile), changes or {}))


@pytest.mark.parametrize(
    ("profile", "runs"), [("small", 6), ("smoke", 6), ("extended", 28), ("thesis", 6)]
)
def test_profiles_are_valid(profile, runs):
    assert validate(chosen(profile)).profile == profile
    assert len(planned(chosen(profile))) == runs


def test_one_number_sizes_every_agreement_test_and_a_mapping_one_of_them():
    def sizes(given):
        return validate(chosen(changes={"tasks": {"agreement": given}})).tasks.agreement

    assert sizes(7) == {"nsubj": 7, "amod": 7, "det": 7, "nmod": 7}
    assert sizes({"det": 7}) == sizes({}) | {"det": 7} != sizes({})


def test_the_thesis_profile_has_the_published_schedule_and_no_aids():
    for run in planned(chosen("thesis")):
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
        ({"cipher": {"noise": float("nan")}}, "cipher.noise must be finite"),
        ({"cipher": {"names": ["rot13"]}}, "cipher.names: unknown cipher 'rot13'"),
        ({"cipher": {"enigma": {"rotors": "I II IX"}}}, "cipher.enigma is not a valid setting"),
        ({"cipher": {"enigma": {"plugboard": "AB AC"}}}, "cipher.enigma is not a valid setting"),
        ({"cipher": {"enigma": {"display": "W"}}}, "cipher.enigma.display"),
        ({"train": {"batch": True}}, "train.batch must be a whole number"),
        ({"train": {"optimiser": {"kind": "sgd"}}}, "train.optimiser.kind must be one of"),
        ({"train": {"examples": {"steps": 5}}}, "train.checkpoints needs more than 5 steps"),
        ({"train": {"examples": {"longest": 300}}}, "train.examples.longest must be at most"),
        ({"train": {"by_cipher": {"enigma": {"bach": 1}}}}, "unknown param train.bach"),
        ({"train": {"optimiser": {"rate": "fast"}}}, "train.optimiser.rate must be a number"),
        ({"model": {"kind": "pretrained"}}, "missing param model.name"),
        ({"model": {"max_distance": 2}}, "param model: max_distance must be above"),
        ({"data": {"text": {"EN": {"kind": "local", "paths": []}}}}, "data.text.EN must be lower"),
        ({"data": {"text": {"en": {"format": "xml"}}}}, "data.text.en.format"),
        ({"tasks": {"agreement": -1}}, "tasks.agreement must be"),
        ({"tasks": {"agreement": {"obj": 5}}}, "tasks.agreement.obj must be 'nsubj', 'amod'"),
        ({"compute": None}, "param compute must be a mapping, not None"),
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
def test_bad_params_are_refused_by_name(changes, message):
    with pytest.raises(UserError, match=re.escape(message)):
        validate(chosen(changes=changes))


def test_yaml_is_read_and_written_as_dvc_does():
    values = parse_yaml("languages: [no, on]\nrate: 1e-3\nsteps: 010\njudge: no", "text")
    assert values == {"languages": ["no", "on"], "rate": 0.001, "steps": 10, "judge": "no"}
    assert parse_yaml(yaml_text(values), "text") == values
    assert Params(values).get("judge", bool) is False


def test_a_run_keeps_only_the_settings_that_its_cipher_reads():
    changed = chosen(changes={"cipher": {"key_length": 5, "enigma": {"plugboard": "AB"}}})
    vigenere, enigma = (run.encryption for run in planned(changed) if run.language == "en")
    assert (vigenere.key_length, vigenere.enigma.plugboard) == (5, "")
    assert (enigma.key_length, enigma.enigma.plugboard) == (3, "AB")
