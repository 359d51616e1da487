"""What the introduction shows: published against measured, and an example of each task."""

from collections.abc import Iterator

from claims.probing import STUDY
from stages.probing.probe.perturbations import PERTURBATIONS
from stages.probing.task_files import Example
from stages.text.alphabet import normalise

from ..formats.markup import code
from .dots import dots, legend
from .parts import Exhibit, Plot, Table, canvas
from .subject import Subject
from .wording import name, shown

_PANELS = {
    "last CER": "CER after training",
    "first length r": "r(length, CER) early on",
    "best R2": "R² of the best predictor",
    "accuracy": "probing accuracy, %",
    "ready-made accuracy": "accuracy on ready-made tasks, %",
    "points lost": "points lost by masking",
    "Shapley": "Shapley value, of 100",
}

_SENTENCE = Example(
    words=("The", "two", "old", "keepers", "slowly", "climb", "the", "stairs"),
    target=3,
    label="Plur",
    origin="",
    heads=(3, 3, 3, 5, 5, -1, 7, 5),
)
_MASKS = {
    "none": "nothing",
    "TARG": "the target",
    "L2": "two words to its left",
    "R2": "two words to its right",
    "B2": "two words on each side",
    "RAND1": "one other word, at random",
    "DEP1": "one of the target's dependents",
    "PERMUTE": "nothing, but the words are shuffled",
}


def published_against_measured(subject: Subject) -> Iterator[Plot]:
    panels = {
        title: {
            ", ".join(map(name, f.of[:1])) + "".join(f", {p}" for p in f.of[1:]): f for f in own
        }
        for quantity, title in _PANELS.items()
        if (
            own := [
                f
                for f in subject.figures.values()
                if f.quantity == quantity and f.published is not None
            ]
        )
    }
    if not panels:
        return
    lines, across = -(-len(panels) // 3), min(3, len(panels))
    figure = canvas(0.3 + 1.75 * lines)
    grid = figure.subplots(lines, across, squeeze=False).flat
    for (title, figures), axes in zip(panels.items(), grid, strict=False):
        theirs = {row: f.published for row, f in figures.items() if f.published is not None}
        dots(axes, {"measured": {row: f.measured for row, f in figures.items()}}, theirs)
        axes.set_xlabel(title)
        axes.locator_params(axis="x", nbins=4)
        axes.margins(x=0.12)
    for axes in grid:
        axes.remove()
    legend(figure)
    caption = "What the studies published, and what this run measured, with 95% intervals."
    if subject.encoded:
        kinds = "accuracies" + " and Shapley values" * subject.probed
        caption += f" The published {kinds} are second-hand means over all {STUDY['tasks']} tasks."
    yield Plot("fig-summary", caption, figure)


def cipher_example(subject: Subject) -> Iterator[Table]:
    for cipher, language in subject.pairs[:1]:
        if sample := subject.sample(cipher, language):
            plain = normalise(sample.original, subject.params.get("prepare.cut_at", int))
            rows: list[list[object]] = [
                ["the sentence", code(plain)],
                [f"with noise, under {name(cipher)}", code(sample.ciphertext)],
                [f"the model's output, CER {shown(sample.cer)}", code(sample.output)],
            ]
            caption = "One sentence of the cipher task. The model is given only the second row."
            yield Table("tab-cipher-example", caption, ["", "text"], rows, (0.17, 0.83))


def probing_example() -> Table:
    def seen(perturbation: str) -> str:
        words = PERTURBATIONS[perturbation](_SENTENCE, "example").words
        return " ".join(word or "[MASK]" for word in words)

    rows = [[key, what, code(seen(key))] for key, what in _MASKS.items()]
    caption = (
        "One example of a probing task. The target is the fourth word, and the probe must say from "
        "its vector that it is plural."
    )
    header = ["name", "what is masked", "what the encoder reads"]
    return Table("tab-probing-example", caption, header, rows, (0.12, 0.31, 0.57))


def exhibits(subject: Subject) -> Iterator[Exhibit]:
    yield from published_against_measured(subject)
    yield from cipher_example(subject)
    yield probing_example()
