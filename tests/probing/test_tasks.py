import csv
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from stages.params.probing import Tasks
from stages.probing.task_files import read_task, seen_in_training
from stages.probing.tasks.agreement import agreement_test
from stages.probing.tasks.sampling import Refused, candidates, draw
from stages.probing.tasks.vectors import trained
from stages.probing.trees.treebank import Tree, read_treebank, read_treebanks
from stages.runtime.errors import UserError

CONLLU = """\
# text = Er geht zum 10 000. Fest
1\tEr\ter\tPRON\t_\tCase=Nom\t2\tnsubj\t_\t_
2\tgeht\tgehen\tVERB\t_\t_\t0\troot\t_\t_
2.1\tgeht\tgehen\tVERB\t_\t_\t_\t_\t2:conj\t_
3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_
3\tzu\tzu\tADP\t_\t_\t6\tcase\t_\t_
4\tdem\tder\tDET\t_\t_\t6\tdet\t_\t_
5\t10 000.\t_\tADJ\t_\t_\t6\tamod\t_\t_
6\tFest\tFest\tNOUN\t_\tCase=Dat|Number=Sing\t2\tobl\t_\t_
"""
SETTINGS = Tasks([], 120, 30, 30, 3, 40, 20, False, 1)


def test_ranges_and_empty_nodes_are_not_words_and_forms_keep_their_spaces(tmp_path):
    (tmp_path / "a").write_bytes(f"\ufeff{CONLLU}\n\n{CONLLU}".replace("\n", " \r\n").encode())
    (_, first), (_, second) = read_treebank(tmp_path / "a")
    assert first.words == second.words == ["Er", "geht", "zu", "dem", "10 000.", "Fest"]
    assert first.heads == [1, -1, 5, 5, 5, 1]
    assert second.origin.endswith("line 13")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tdet\t_", "\tdet", "line 7: 9 tab-separated columns"),
        ("6\tdet", "x\tdet", "line 7: "),
        ("6\tdet", "9\tdet", "line 7: head 9 is not in the sentence"),
        ("6\tdet", "_\tdet", "line 7: the word has no head"),
        ("4\tdem", "5\tdem", "line 7: word 5 stands where 4 is due"),
        ("2\tobl", "4\tobl", "line 6: the word's heads run in a circle"),
        ("Case=Nom", "Nom", "line 2: the features"),
    ],
)
def test_a_malformed_treebank_line_is_named(old, new, message, tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU.replace(old, new))
    with pytest.raises(UserError, match=re.escape(f"a.conllu, {message}")):
        list(read_treebank(tmp_path / "a.conllu"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a cat\tcat\t1", "3 tab-separated fields"),
        ("a cat\tcat\t0\tSing", "index 0 is 'a', not the target 'cat'"),
        ("a cat\tcat\t2\tSing", "index 2 is past the last word"),
        ("a cat\tcat\t-1\tSing", "the index '-1'"),
        ("a cat\tcat\t1\tDual", "the label 'Dual' is not in train.tsv"),
    ],
)
def test_a_malformed_task_line_is_named(line, message, tmp_path):
    good = '" null\tnull\t1\tSing\nNA dogs\tdogs\t1\tPlur\n\n'
    for split in ("train", "dev", "test"):
        (tmp_path / f"{split}.tsv").write_text(good)
    assert [example.words for example in read_task(tmp_path)["dev"]] == [
        ('"', "null"),
        ("NA", "dogs"),
    ]
    (tmp_path / "dev.tsv").write_text(good + line)
    with pytest.raises(UserError, match=re.escape(f"dev.tsv, line 4: {message}")):
        read_task(tmp_path)


def trees(labels, seed=0, count=900):
    rng, found = random.Random(seed), []
    for number in range(count):
        nouns = [rng.choice("nN") + str(int(rng.paretovariate(0.2)) % 900) for _ in range(2)]
        features = [f"Case={rng.choice(labels)}" for _ in nouns]
        found.append(
            Tree("", [f"w{number}", *nouns], ["X", "NOUN", "NOUN"], ["_", *features], [], [])
        )
    return found


def task(sentences, settings=SETTINGS):
    return draw(sentences, candidates(sentences, "NOUN", "Case", settings)[0], settings, 0)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_no_target_form_or_sentence_crosses_splits(strict, seed):
    sentences = trees(["Nom"] * 30 + ["Acc"] * 20 + ["Dat"] * 49, seed)
    splits = task(sentences, replace(SETTINGS, exclude_as_context=strict))
    for split, own in splits.items():
        assert set(Counter(word.label for word in own).values()) == {getattr(SETTINGS, split) // 3}
        others = [word for name in splits if name != split for word in splits[name]]
        forms = {sentences[word.tree].words[word.target].lower() for word in own}
        assert not forms & {sentences[word.tree].words[word.target].lower() for word in others}
        assert not {word.tree for word in own} & {word.tree for word in others}
        assert (
            bool(forms & {form.lower() for word in others for form in sentences[word.tree].words})
            != strict
        )


@pytest.mark.parametrize("strict", [False, True])
def test_folds_and_agreement_tests_share_no_form_or_sentence_with_another_fold(strict):
    arcs = [{"heads": [1, -1, 1], "relations": [name, "root", "dep"]} for name in ("det:x", "x")]
    sentences = [replace(t, **arcs[at % 2]) for at, t in enumerate(trees(["Nom", "Acc"]))]
    settings = replace(SETTINGS, folds=4, agreement={"det": 100}, exclude_as_context=strict)
    by_label, _ = candidates(sentences, "NOUN", "Case", settings)
    folds = draw(sentences, by_label, settings, 0)
    test = agreement_test(sentences, by_label, folds, "det", settings, 0)
    chosen = [word for words in test.values() for word in words]
    assert list(map(len, folds.values())) == [45] * 4 and len(set(chosen)) == 100
    assert all(word.target == 1 and word.tree % 2 == 0 for word in chosen)
    for fold in folds:
        own, others = folds[fold] + test[fold], [w for f in folds if f != fold for w in folds[f]]
        seen = {
            sentences[w.tree].words[at].lower()
            for w in others
            for at in ((1, 2) if strict else [w.target])
        }
        assert not seen & {sentences[word.tree].words[word.target].lower() for word in own}
        assert not {word.tree for word in own} & {word.tree for word in others}


def test_rare_and_ambiguous_labels_are_dropped_and_counted():
    by_label, dropped = candidates(
        trees(["Nom"] * 200 + ["Acc"] * 100 + ["Voc", "Acc,Nom"]), "NOUN", "Case", SETTINGS
    )
    assert list(by_label) == ["Acc", "Nom"] and set(dropped) == {"rare label Voc", "several values"}
    assert sum(map(len, by_label.values())) + dropped.total() == 1800


@pytest.mark.parametrize(
    ("labels", "count", "message"),
    [
        (["Nom"], 900, "two classes"),
        (["Nom", "Acc"], 60, "split ends at"),
        (["Nom"] * 60 + ["Acc"], 900, "over 3:1"),
    ],
)
def test_an_unsound_task_is_refused_with_the_reason(labels, count, message):
    with pytest.raises(Refused, match=message):
        task(trees(labels, count=count))


def test_a_layered_feature_is_not_its_plain_namesake():
    features = ["Number=Sing|Number[psor]=Plur", "Number=Plur|Number[psor]=Sing", "Number=Sing"]
    rows = [Tree("", ["a", "b", "c"], ["NOUN"] * 3, features, [], [])]
    found, _ = candidates(rows, "NOUN", "Number[psor]", replace(SETTINGS, rare_below=1))
    assert {label: [word.target for word in found[label]] for label in found} == {
        "Plur": [0],
        "Sing": [1],
    }


def test_copies_of_trees_count_once_and_blank_forms_are_counted(tmp_path):
    named = "".join(f"# sent_id = {at}\n{CONLLU}\n" for at in (1, 2))
    blank = re.sub(r"(?m)^([\d.-]+)\t[^\t]+", r"\1\t_", CONLLU)
    (tmp_path / "not-to-release").mkdir()
    (tmp_path / "not-to-release/source.conllu").write_text("working notes")
    (tmp_path / "a.conllu").write_text(named)
    (tmp_path / "a (copy).CONLLU").write_text(named)
    (tmp_path / "b.conllu").write_text(blank)
    assert len(read_treebanks([tmp_path], dropped := Counter())) == 2
    assert dropped == {"copy": 2, "blank forms": 1}
    with pytest.raises(UserError, match=r"word forms of 1 sentences are blank \(_\)"):
        read_treebanks([tmp_path / "b.conllu"], Counter())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("10\u00a0000 cats sleep\tcats\t1", ("10 000", "cats", "sleep")),
        ("to New\u202fYork now\tNew\u202fYork\t1", ("to", "New York", "now")),
        ("two\u00a0cats\u00a0sleep\tcats\t1", ("two", "cats", "sleep")),
    ],
)
def test_an_odd_space_is_inside_a_word_or_between_two_as_the_index_shows(line, words, tmp_path):
    for split in ("train", "dev", "test"):
        (tmp_path / f"{split}.tsv").write_text(f"{line}\tPlur\na {split}\t{split}\t1\tSing\n")
    task = read_task(tmp_path)
    assert task["test"][0].words == words and seen_in_training(task) == (1, 1)


def test_vectors_keep_words_with_combining_marks_whole():
    words = ["बच्चे", "स्कूल", "जाते", "हैं", "می\u200cروم", "தமிழ்"]
    assert set(trained([" ".join(words) + "।"] * 3, 1).words) == {*words, "।", "</s>"}


def test_a_task_saved_by_a_spreadsheet_is_the_same_and_a_label_has_one_spelling(tmp_path):
    rows = [['Say " cats " now', "cats", 2, "Plur"], ["a cat", "cat", 1, "Sing"]]
    for split, quoting in (("train", csv.QUOTE_MINIMAL), ("dev", csv.QUOTE_ALL), ("test", 0)):
        with (tmp_path / f"{split}.tsv").open("w", newline="") as file:
            csv.writer(file, delimiter="\t", quoting=quoting).writerows(rows)
    for examples in read_task(tmp_path).values():
        assert examples[0].words == ("Say", '"', "cats", '"', "now")
    (tmp_path / "train.tsv").write_text("a\ta\t0\tSing\nb\tb\t0\tPlur\nc\tc\t0\tsing\n")
    with pytest.raises(UserError, match="line 3: the label 'sing' is elsewhere spelled 'Sing'"):
        read_task(tmp_path)
