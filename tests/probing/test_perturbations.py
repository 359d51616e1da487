import pytest

from stages.probing.probe.perturbations import PERTURBATIONS, coalition
from stages.probing.task_files import Example

#        the <- dog <- chased -> cats -> black -> very;   chased -> today
WORDS = ("the", "dog", "chased", "very", "black", "cats", "today")
HEADS = (1, 2, -1, 4, 5, 2, 2)
SEEDS = list(map(str, range(200)))


def show(perturb, target, seed="0"):
    shown = perturb(Example(WORDS, target, "", "", HEADS), seed)
    return " ".join(word or "_" for word in shown.words)


@pytest.mark.parametrize(
    ("name", "target", "outcomes"),
    [
        ("none", 2, {"the dog chased very black cats today"}),
        ("TARG", 2, {"the dog _ very black cats today"}),
        ("L2", 2, {"_ _ chased very black cats today"}),
        ("L2", 1, {"_ dog chased very black cats today"}),
        ("L2", 0, {"the dog chased very black cats today"}),
        ("R2", 2, {"the dog chased _ _ cats today"}),
        ("R2", 5, {"the dog chased very black cats _"}),
        ("B2", 3, {"the _ _ very _ _ today"}),
        ("B2", 6, {"the dog chased very _ _ today"}),
        ("DEP1", 5, {"the dog chased very _ cats today"}),
        ("DEP1", 0, {"the dog chased very black cats today"}),
        (
            "DEP1",
            2,
            {
                "the _ chased very black cats today",
                "the dog chased very black _ today",
                "the dog chased very black cats _",
            },
        ),
        (
            "DEPR",
            2,
            {
                "_ _ chased very black cats today",
                "the dog chased _ _ _ today",
                "the dog chased very black cats _",
            },
        ),
        ("DEPR", 6, {"the dog chased very black cats today"}),
        ("DEPR+TARG", 5, {"the dog chased _ _ _ today"}),
        ("DEPR+TARG", 6, {"the dog chased very black cats _"}),
        ("RANDR", 6, {"the dog chased very black cats today"}),
    ],
)
def test_on_a_tree_worked_on_paper(name, target, outcomes):
    assert {show(PERTURBATIONS[name], target, seed) for seed in SEEDS} == outcomes


def test_random_masks_spare_the_target_and_paths_are_shared():
    assert {show(PERTURBATIONS["RAND1"], 2, seed).split().index("_") for seed in SEEDS} == {
        0,
        1,
        3,
        4,
        5,
        6,
    }
    for seed in SEEDS:
        path, control = (show(PERTURBATIONS[name], 2, seed) for name in ("DEPR", "RANDR"))
        assert show(PERTURBATIONS["DEPR+TARG"], 2, seed) == path.replace("chased", "_")
        assert control.count("_") == path.count("_") and "chased" in control


def test_permute_follows_the_target():
    shown = [PERTURBATIONS["PERMUTE"](Example(WORDS, 5, "", ""), seed) for seed in SEEDS]
    assert all(
        sorted(each.words) == sorted(WORDS) and each.words[each.target] == "cats" for each in shown
    )
    assert {each.target for each in shown} == set(range(7))


@pytest.mark.parametrize(
    ("players", "members", "target", "expected"),
    [
        (3, 0b001, 2, "the dog _ _ _ _ _"),
        (3, 0b110, 2, "_ _ chased very black cats today"),
        (9, 0b000000001, 5, "the dog _ _ _ _ _"),
        (9, 0b100110000, 1, "_ dog chased _ _ cats today"),
    ],
)
def test_coalitions(players, members, target, expected):
    assert show(coalition(players, members), target) == expected
