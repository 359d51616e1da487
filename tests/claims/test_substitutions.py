import pytest

from claims.substitutions import of_cipher_study, of_probing_study
from stages.cli.profiles import profile_params
from stages.params.reading import Params, overlay


def substitutions(values):
    params = Params(values)
    return [*of_cipher_study(params), *of_probing_study(params, values["tasks"]["names"])]


def test_only_the_thesis_profile_is_free_of_substitutions_in_the_cipher_study():
    assert all(line.startswith("Probing") for line in substitutions(profile_params("thesis")))
    listed = " ".join(substitutions(profile_params("small")))
    words = ("Debian", "from scratch", "auxiliary", "guesses", "Muon", "UDPipe", "parser-labelled")
    assert all(word in listed for word in words)
    assert "not on the plaintext (vigenere)." in listed


@pytest.mark.parametrize(
    ("change", "opening"),
    [
        ({"auxiliary_weight": 1}, "An auxiliary loss"),
        ({"optimiser": profile_params("small")["train"]["optimiser"]}, "Muon"),
        ({"examples": profile_params("small")["train"]["examples"]}, "Random spans"),
        ({"examples": {"epochs": 2}}, "Other than 40 epochs"),
        ({"checkpoints": [0.1, 1]}, "Checkpoints from 10%"),
    ],
)
def test_a_substitution_for_one_cipher_is_listed_under_its_name(change, opening):
    def listed(train):
        lines = substitutions(overlay(profile_params("thesis"), {"train": train}))
        return [line for line in lines if line.startswith(opening)]

    (shared,) = listed(change)
    assert listed({"by_cipher": {"enigma": change}}) == [f"{shared[:-1]} (enigma)."]


def test_a_substitution_that_one_cipher_undoes_names_the_other():
    changes = {"train": {"by_cipher": {"vigenere": {"auxiliary_weight": 0}}}}
    listed = " ".join(substitutions(overlay(profile_params("small"), changes)))
    assert "does not have (enigma)." in listed and "guesses" not in listed


def test_params_left_at_their_defaults_need_not_be_written():
    full = profile_params("small")
    assert substitutions(full | {"cipher": {}}) == substitutions(full)


def test_tasks_that_were_refused_are_not_counted():
    count, _, trees, *_ = of_probing_study(Params(profile_params("small")), ["de-NOUN-Case"])
    assert count.startswith("Probing: 1 task of") and trees.endswith("(de).")


def test_ready_made_tasks_are_a_substitution_unless_all_are_there_on_both_encoders():
    values = profile_params("all-tasks")
    assert not list(of_probing_study(Params(values), [], 247))
    assert list(of_probing_study(Params(values), [], 58)) == [
        "Probing: 58 ready-made tasks, not the published 247."
    ]
    del values["probe"]["encoders"]["xlmr"]
    assert list(of_probing_study(Params(values), [], 247)) == [
        "Probing: mbert, not mBERT and XLM-R."
    ]
