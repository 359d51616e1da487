"""Ten seeds of a probe on mBERT under six conditions, on a task small enough to wait for."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from stages.fetch.hub import locate
from stages.model.loading import quiet_transformers
from stages.params.probing import Classifier, Probe
from stages.params.reading import Params
from stages.probing.probe.classifier import Fitted
from stages.probing.probe.encoder import Encoder
from stages.probing.probe.experiment import Experiment, example_seed
from stages.probing.probe.perturbations import PERTURBATIONS
from stages.probing.task_files import SPLITS, Example, Task

from .compiling import compile_all, end_warm_up
from .hardware import DEVICE, DTYPE
from .harness import Benchmark, Job
from .inputs import originals

CONDITIONS, SEEDS = ("none", "TARG", "L2", "R2", "B2", "PERMUTE"), 10
SIZES = dict(zip(SPLITS, (60, 20, 20) if DEVICE.type == "cpu" else (2000, 200, 200), strict=True))
STOCK_BATCH = 16 if DEVICE.type == "cpu" else 128
COUNT = sum(SIZES.values()) * len(CONDITIONS)


def _mbert() -> Path:
    return locate(Params.load().get("probe", Probe).encoders["mbert"])


def _task() -> Task:
    """Whether a German word has a capital."""
    rng, examples = random.Random(0), []
    for line in originals(sum(SIZES.values()), "de", range(40, 200)):
        words = tuple(line.split())
        target = rng.randrange(len(words))
        examples.append(Example(words, target, str(words[target].istitle()), ""))
    return {split: [examples.pop() for _ in range(size)] for split, size in SIZES.items()}


def library(dtype: torch.dtype, again: bool = False, compiled: bool = False) -> Job:
    """One seed after another, encoding `again` for each or only once."""
    quiet_transformers()
    tokenizer, model, task = (
        AutoTokenizer.from_pretrained(_mbert()),
        AutoModel.from_pretrained(_mbert()).to(DEVICE, dtype),
        _task(),
    )

    @torch.no_grad()
    def encode(name: str, split: str) -> torch.Tensor:
        """The published way takes batches as they come, and the stock way sorts by length."""
        shown = [
            PERTURBATIONS[name](each, example_seed(0, split, at))
            for at, each in enumerate(task[split])
        ]
        order, size, parts = np.arange(len(shown)), 128 if again else STOCK_BATCH, []
        if not again:
            order = np.argsort([len(str(each.words)) for each in shown])
        for start in range(0, len(shown), size):
            some = [shown[at] for at in order[start : start + size]]
            words = [[word or tokenizer.mask_token for word in each.words] for each in some]
            batch = tokenizer(words, is_split_into_words=True, padding=True, return_tensors="pt")
            last = [batch.word_to_tokens(row, each.target).end - 1 for row, each in enumerate(some)]
            states = model(**batch.to(DEVICE), output_hidden_states=True).hidden_states
            parts.append(torch.stack([layer[range(len(some)), last] for layer in states], 1))
        return torch.cat(parts).float()[order.argsort()]

    def accuracy(name: str) -> float:
        right = []
        for seed in range(SEEDS):
            if again or seed == 0:
                x = {split: encode(name, split) for split in SPLITS}
            right.append(Fitted(task, x, Classifier(seeds=1), seed, DEVICE).correct(task, x))
        return np.mean(right).item()

    if compiled:
        compile_all(model)
    encode("none", "dev")
    end_warm_up()
    return lambda: list(map(accuracy, CONDITIONS)), COUNT


def ours() -> Job:
    experiment = Experiment(_task(), Encoder(_mbert(), DEVICE, DTYPE), Classifier(), 0)
    experiment.encode([PERTURBATIONS["none"]], {"dev": experiment.task["dev"]})

    def job() -> list[float]:
        encoded = experiment.encode([PERTURBATIONS[name] for name in CONDITIONS])
        return [experiment.retrained(features).mean() for features in encoded]

    return job, COUNT


def agree(results: dict[str, Any]) -> str:
    gap = 100 * np.abs(np.subtract(results["ours"], results["published"])).mean()
    assert gap < 3, results
    return f"accuracies differ by {gap:.1f} points on average"


BENCHMARK = Benchmark(
    "examples",
    partial(library, torch.float32, again=True),
    {
        "once": partial(library, torch.float32),
        "stock": partial(library, DTYPE),
        "compiled": partial(library, DTYPE, compiled=True),
    },
    ours,
    agree,
)
