import json
import random
import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from stages.cli.profiles import pinned
from stages.fetch.hub import locate
from stages.params.compute import Compute
from stages.params.probing import Classifier, Probe
from stages.params.reading import Params
from stages.probing.contrasts.scores import Scores
from stages.probing.contrasts.summaries import Summaries
from stages.probing.probe import baselines
from stages.probing.probe.answers import answer_table
from stages.probing.probe.classifier import Fitted, Probes
from stages.probing.probe.encoder import Encoder, load_encoder
from stages.probing.probe.experiment import Experiment
from stages.probing.probe.perturbations import PERTURBATIONS, Shown
from stages.probing.probe.plan import _nine_players
from stages.probing.task_files import Example
from stages.records.probing import Condition
from stages.runtime.errors import UserError
from tests.support.models import write_bert
from tests.support.workspaces import ROOT, printed, refusal, succeed

CPU = torch.device("cpu"), torch.float32
QUICK = Classifier(seeds=3, rate=0.01, most_epochs=25)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"), positions=40)


def plural_task(shuffled=False):
    """The label is whether the middle word ends in s."""
    rng = random.Random(0)

    def example(plural):
        words = ["".join(rng.choices("abcdefg", k=3)) for _ in range(3)]
        words[1] += "s" if plural else rng.choice("abc")
        return Example(tuple(words), 1, str(rng.random() < 0.5 if shuffled else plural), "here")

    return {
        split: [example(at % 2 == 0) for at in range(size)]
        for split, size in (("train", 300), ("dev", 60), ("test", 400))
    }


@pytest.mark.parametrize(("subword", "position"), [("first", 4), ("last", 7)])
def test_subwords_masks_and_a_word_that_maps_to_nothing(subword, position, bert):
    encoder = Encoder(bert, *CPU, subword=subword)
    ((ids, found),) = encoder.subwords.inputs(
        [Shown((None, "\x07", "a", "cats", "[MASK]"), 3)], ["here"]
    )
    expected = "[CLS] [MASK] [UNK] a c ##a ##t ##s [ M ##A ##S ##K ] [SEP]"
    assert (" ".join(encoder.tokenizer.convert_ids_to_tokens(ids)), found) == (expected, position)


def test_a_sentence_that_is_too_long_is_named_and_not_cut(bert):
    with pytest.raises(UserError, match=r"a\.tsv, line 3: 41 subwords, and the model takes 40"):
        Encoder(bert, *CPU).subwords.inputs([Shown(("a" * 39,), 0)], ["a.tsv, line 3"])


def test_vectors_are_mberts_for_one_sentence_at_a_time():
    folder = locate(Params.load(ROOT).get("probe", Probe).encoders["mbert"])
    encoder, stock = Encoder(folder, *CPU, layer=2), AutoModel.from_pretrained(folder)
    long = ("Die", "Donaudampfschifffahrt", "ist", "alt", ".")
    shown = [Shown(long, 1), Shown(("Psi", "štěkají"), 1), Shown(long, 3)]
    for each, ours in zip(
        shown, encoder.vectors(encoder.subwords.inputs(shown, "abc")), strict=True
    ):
        encoded = encoder.tokenizer(list(each.words), is_split_into_words=True, return_tensors="pt")
        states = stock(**encoded, output_hidden_states=True).hidden_states
        torch.testing.assert_close(
            ours[0], states[2][0, encoded.word_to_tokens(each.target).end - 1], atol=1e-4, rtol=0
        )


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "distilbert"])
@pytest.mark.parametrize("layer", [None, 0, 1, 2])
def test_vectors_are_the_librarys_in_every_layer(kind, layer, bert, tmp_path):
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    stock = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=200, **sizes)).eval()
    stock.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(bert).save_pretrained(tmp_path)
    inputs = [((5, 9, 7, 8), 2), ((6, 4), 0), ((5, 9, 7, 8), 3)]
    found = Encoder(tmp_path, *CPU, layer=layer).vectors(inputs)
    for (ids, position), ours in zip(inputs, found, strict=True):
        states = stock(torch.tensor([ids]), output_hidden_states=True).hidden_states
        expected = torch.cat(states)[:, position]
        torch.testing.assert_close(ours, expected if layer is None else expected[[layer]])


@pytest.mark.parametrize(
    ("fresh", "embeddings", "layers"),
    [("random", False, False), ("random layers", True, False), ("random embeddings", False, True)],
)
def test_random_models_keep_what_they_should(fresh, embeddings, layers, bert, monkeypatch):
    monkeypatch.setattr("stages.probing.probe.encoder.freeze_linears", lambda model: None)
    ours, real = Encoder(bert, *CPU, fresh=fresh, seed=5).model, Encoder(bert, *CPU).model
    for name, kept in (
        ("embeddings.word_embeddings.weight", embeddings),
        ("encoder.layer.1.output.dense.weight", layers),
    ):
        assert torch.equal(ours.get_parameter(name), real.get_parameter(name)) == kept


def test_an_encoder_is_kept_until_another_is_asked_for_and_freed_before_that_loads(
    bert, monkeypatch
):
    asked = bert, Compute("cpu", "fp32"), 1
    first = weakref.ref(load_encoder(*asked, "last").model)
    assert load_encoder(*asked, "last").model is first()
    monkeypatch.setattr("stages.probing.probe.encoder.Encoder", lambda *_: first() is None)
    assert load_encoder(*asked, "first") is True
    load_encoder.cache_clear()


def test_a_probe_finds_the_signal_and_loses_it_with_the_target(bert):
    experiment = Experiment(plural_task(), Encoder(bert, *CPU), QUICK, 0)
    masked, left = experiment.encode([PERTURBATIONS["TARG"], PERTURBATIONS["L2"]])
    assert (
        experiment.frozen(experiment.clean).mean() > 0.97
        and experiment.retrained(left).mean() > 0.97
    )
    assert experiment.frozen(masked).mean() == pytest.approx(0.5, abs=0.08)


def test_shuffled_labels_give_chance(bert):
    experiment = Experiment(plural_task(shuffled=True), Encoder(bert, *CPU), QUICK, 0)
    right = experiment.frozen(experiment.clean)
    assert right.mean() == pytest.approx(0.5, abs=0.06)
    first, second, _ = experiment.clean_probes.probes["test"].weights[0]
    assert not torch.allclose(first, second, atol=0.01)  # the seeds are different probes


@pytest.mark.parametrize("layers", [1, 3])
def test_each_seed_of_the_probe_is_a_plain_mlp_on_a_mix_of_layers(layers):
    torch.manual_seed(0)
    probes, x = Probes(layers, 8, 4, QUICK, 0).eval(), torch.randn(5, layers, 8)
    torch.nn.init.normal_(probes.mix)
    for seed, found in enumerate(probes(x)):
        mixed = (probes.mix[seed].softmax(0)[:, None] * x).sum(1)
        hidden = (mixed @ probes.weights[0][seed] + probes.biases[0][seed]).relu()
        torch.testing.assert_close(found, hidden @ probes.weights[1][seed] + probes.biases[1][seed])


def test_the_probes_dropout_is_independent_between_steps_examples_and_seeds():
    probes, like = Probes(1, 768, 2, Classifier(), 0), torch.empty(128, 10, 768)
    masks = torch.stack([probes.mask(like) for _ in range(10)])
    assert masks.mean() == pytest.approx(0.8, abs=0.002)
    for axis in range(3):
        between = np.corrcoef(masks.movedim(axis, 0)[:10].flatten(1))
        assert np.abs(between - np.eye(10)).max() < 0.02


def test_dropout_leaves_a_linear_probes_mean_as_it_was():
    probes = Probes(1, 8, 2, Classifier(hidden=0, batch=20_000, seeds=2), 0)
    x = torch.ones(20_000, 1, 8)
    dropped, whole = probes.train()(x), probes.eval()(x)
    assert dropped.std(1).min() > 0.1
    torch.testing.assert_close(dropped.mean(1), whole.mean(1), atol=0.01, rtol=0)


def test_with_folds_each_example_is_tested_once_by_a_probe_that_never_met_it():
    """Each example has a feature of its own, which a probe learns by heart."""
    rng = random.Random(0)
    task = {
        f"fold {at}": [Example(("a",), 0, rng.choice("xy"), "") for _ in range(100)]
        for at in range(4)
    }
    x = dict(zip(task, (20 * torch.eye(400)[:, None]).split(100), strict=True))
    unseen = Fitted(task, x, QUICK, 0, CPU[0]).correct(task, x)
    assert unseen.shape == (3, 400) and unseen.mean() == pytest.approx(0.5, abs=0.08)
    x = {part: torch.eye(2)[[int(each.label == "x") for each in task[part]], None] for part in task}
    assert Fitted(task, x, QUICK, 0, CPU[0]).correct(task, x).mean() > 0.95


def test_baselines():
    task = plural_task()
    assert baselines.majority(task).mean() == 0.5
    assert (
        baselines.character_lstm(task, Classifier(seeds=1, rate=0.01, most_epochs=8), 0).mean()
        > 0.97
    )


def test_contrasts_on_paper():
    """Of the 20 examples of the subject's test, masking it as well costs 10."""
    wrong = {"none": 0, "TARG": 4, "DEPR+TARG": 14}
    counts = {
        Condition("m", None, protocol, name): count
        for name, count in wrong.items()
        for protocol in ("frozen", "retrained")
    }
    for members in range(8):
        counts[Condition.in_game("m", 3, members)] = (
            20 - 15 * (members >> 1 & 1) - 5 * (members & 1)
        )
    answers = [(each, np.arange(40)[None] >= count) for each, count in counts.items()]
    answers += [(replace(c, agreement="nsubj"), right[:, :20]) for c, right in answers[2:6]]
    rows = [("", "train")] * 400 + [("", "test")] * 40 + [("nsubj", "test")] * 20
    examples = pd.DataFrame(rows, columns=["agreement", "split"]).assign(task="t", fold=0)
    scores = Scores(answer_table(answers).assign(task="t"), examples, 500, 0)
    summaries = Summaries(scores, examples, ["m"], 10)
    subject = summaries.agreement("frozen")["nsubj"]
    assert (subject.examples, subject.drop.value) == (20, 50)
    assert (subject.drop.low, subject.drop.high) == pytest.approx((28, 72), abs=5)
    assert summaries.perturbations("frozen")["TARG"].effect["m"].value == 0.1
    shares = [each.value for each in summaries.game(3).values["m"].values()]
    assert shares == pytest.approx([25, 75, 0])
    assert summaries.game(9) is None


def test_the_command(bert, tmp_path):
    for split, examples in plural_task().items():
        lines = (f"{' '.join(each.words)}\t{each.words[1]}\t1\t{each.label}\n" for each in examples)
        (tmp_path / f"{split}.tsv").write_text("".join(lines))
    rows = json.loads(
        succeed("probe", tmp_path, "--model", bert, "--layer", 1, "--perturb", "targ", "--json")
    )
    assert [row["perturbation"] for row in rows] == ["none", "TARG"]
    assert rows[0]["accuracy"] > 0.95 and rows[1]["accuracy"] < 0.65
    assert "needs a dependency tree" in refusal("probe", tmp_path, "--perturb", "DEPR")
    assert "unknown perturbation" in refusal("probe", tmp_path, "--perturb", "L3")
    (tmp_path / "test.tsv").write_text((tmp_path / "train.tsv").read_text())
    said = printed("probe", tmp_path, "--model", bert, "--layer", 1)
    assert "of 300 test examples, 300 are also in the training or dev split" in said


def test_the_command_builds_a_task_from_a_treebank(bert, tmp_path):
    trees = []
    for example in plural_task()["test"]:
        number = "Plur" if example.label == "True" else "Sing"
        rows = [("DET", "_", 2), ("NOUN", f"Number[psor]={number}", 0), ("X", "_", 2)]
        for at, (word, (upos, features, head)) in enumerate(
            zip(example.words, rows, strict=True), 1
        ):
            trees.append(f"{at}\t{word}\t_\t{upos}\t_\t{features}\t{head}\tdep\t_\t_\n")
        trees.append("\n")
    (path := tmp_path / "a.conllu").write_text("".join(trees))
    assert "--task NOUN-Case" in refusal("probe", path)
    assert "cannot give the task NOUN-Case" in refusal("probe", path, "--task", "NOUN-Case")
    options = "--model", bert, "--layer", 1, "--perturb", "DEPR", "--json"
    rows = json.loads(printed("probe", path, "--task", "fi-NOUN-Number[psor]", *options))
    assert [(row["test_examples"], row["test_targets_in_training"]) for row in rows] == [
        (100, 0)
    ] * 2
    assert min(row["accuracy"] for row in rows) > 0.9


def test_the_command_takes_the_encoders_at_their_pinned_revisions():
    mbert = Params.load(ROOT).get("probe", Probe).encoders["mbert"]
    assert pinned(None) == pinned(mbert.name) == mbert and mbert.revision


def test_nine_players_on_a_sample_are_those_examples_of_the_whole_game(bert):
    examples = [example for part in plural_task().values() for example in part]
    task = {f"fold {at + 1}": examples[at * 6 :][:6] for at in range(3)}
    experiment = Experiment(task, Encoder(bert, *CPU), QUICK, 0)
    whole, sample = (answer_table(_nine_players("m", experiment, count)) for count in (None, 2))
    assert list(sample.example.unique()) == [0, 1, 6, 7, 12, 13] and len(sample) == 512 * 6
    pd.testing.assert_frame_equal(sample, whole[whole.example % 6 < 2])

    folds = np.repeat([1, 2, 3], 6)
    places = pd.DataFrame({"task": "t", "agreement": "", "split": "test", "fold": folds})
    scores = Scores(sample.assign(task="t"), places, 10, 0)
    found = [scores.accuracy("t", condition)[0] for condition in scores.conditions]
    assert found == pytest.approx(100 * sample.groupby("coalition", sort=False).correct.mean())


def test_features_in_bf16_train_the_probe_that_fp32_does():
    torch.manual_seed(0)
    task, x = plural_task(), {}
    for part, examples in task.items():
        x[part] = torch.randn(len(examples), 3, 32)
        x[part][:, 1, :4] += torch.tensor([e.label == task["train"][0].label for e in examples])[
            :, None
        ]
    narrow = {part: values.bfloat16() for part, values in x.items()}
    exact, rounded = (Fitted(task, f, QUICK, 0, CPU[0]).correct(task, f) for f in (x, narrow))
    assert exact.mean() > 0.7 and (exact == rounded).mean() > 0.97
