"""What can be had without an encoder: the majority class, a character BiLSTM and fastText."""

import itertools
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...model.devices import share_cores
from ...params.probing import Classifier
from ...records import paths, storage
from ...records.probing import Condition
from ..task_files import Example, Round, Task, read_task, rounds, tested
from .answers import write_answers
from .classifier import Fitted, correct, fit, label_ids, labels_of

_EMBEDDING, _STATE, _BUCKET = 30, 50, 32


def majority(task: Task) -> np.ndarray:
    right = []
    for each in rounds(task):
        labels = Counter(example.label for part in each.train for example in task[part])
        right += [example.label == labels.most_common(1)[0][0] for example in task[each.test]]
    return np.array([right])


def from_vectors(
    task: Task, vectors: dict[str, np.ndarray], settings: Classifier, seed: int
) -> np.ndarray:
    x = {part: torch.from_numpy(values)[:, None] for part, values in vectors.items()}
    return Fitted(task, x, settings, seed, torch.device("cpu")).correct(task, x)


@dataclass(frozen=True)
class Characters:
    """For each example, the ids that each direction reads to reach the target's last character."""

    sides: list[tuple[Tensor, Tensor]]

    @classmethod
    def of(cls, examples: list[Example], ids: dict[str, int]) -> "Characters":
        sides = []
        for example in examples:
            text = torch.tensor([ids.get(letter, 0) for letter in " ".join(example.words)])
            end = max(1, len(" ".join(example.words[: example.target + 1])))
            sides.append((text[:end], text[end - 1 :].flip(0)))
        return cls(sides)

    def index_select(self, _: int, rows: Tensor) -> "Characters":
        return Characters([self.sides[at] for at in rows.tolist()])


class CharacterLstm(nn.Module):
    """A one-layer BiLSTM read at one position, so each direction stops there: half the work."""

    def __init__(self, characters: int, classes: int, settings: Classifier) -> None:
        super().__init__()
        self.embedding = nn.Embedding(characters, _EMBEDDING)
        self.directions = nn.ModuleList(nn.LSTM(_EMBEDDING, _STATE) for _ in range(2))
        self.head = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(2 * _STATE, _STATE),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            nn.Linear(_STATE, classes),
        )

    def _last_states(self, lstm: nn.Module, texts: list[Tensor]) -> Tensor:
        lengths = torch.tensor([len(text) for text in texts])
        order, states = lengths.argsort(stable=True), []
        for rows in order.split(_BUCKET):
            padded = pad_sequence([texts[at] for at in rows.tolist()])
            states.append(
                lstm(self.embedding(padded))[0][lengths[rows] - 1, torch.arange(len(rows))]
            )
        return torch.cat(states)[order.argsort()]

    def forward(self, x: Characters) -> Tensor:
        states = [
            self._last_states(lstm, [sides[side] for sides in x.sides])
            for side, lstm in enumerate(self.directions)
        ]
        return self.head(torch.cat(states, 1))[None]


def _lstm_round(task: Task, parts: Round, settings: Classifier, seed: int) -> np.ndarray:
    training = [example for part in parts.train for example in task[part]]
    seen = sorted({letter for example in training for letter in " ".join(example.words)})
    ids, labels = {letter: at for at, letter in enumerate(seen, 1)}, labels_of(task)
    train, dev, test = (
        (Characters.of(examples, ids), label_ids(examples, labels))
        for examples in (training, task[parts.dev], task[parts.test])
    )
    results = []
    for own_seed in range(seed, seed + settings.seeds):
        torch.manual_seed(own_seed)
        model = CharacterLstm(len(ids) + 1, len(labels), settings)
        fit(model, train, dev, settings, own_seed)
        results.append(correct(model, *test))
    return np.concatenate(results)


def character_lstm(task: Task, settings: Classifier, seed: int) -> np.ndarray:
    seeds = itertools.count(seed, settings.seeds)
    return np.hstack([_lstm_round(task, each, settings, next(seeds)) for each in rounds(task)])


@dataclass(frozen=True)
class Baselines:
    task: Path
    classifier: Classifier
    lstm: Classifier
    seed: int
    workers: int = field(default=1, compare=False)

    def __call__(self, folder: Path) -> None:
        share_cores(self.workers)
        task, table = read_task(self.task), storage.read_table(paths.task_table(self.task))
        table = table[table.agreement == ""]
        vectors = {part: np.stack(table.vector[table.split == part].tolist()) for part in task}
        found = {
            "majority": majority(task),
            "chLSTM": character_lstm(task, self.lstm, self.seed),
            "fastText": from_vectors(task, vectors, self.classifier, self.seed),
        }
        if "tagged" in table:
            table = table[table.split.isin(list(tested(task)))]
            found["tagger"] = (table.tagged == table.label).to_numpy()[None]
        write_answers(folder, ((Condition(model), right) for model, right in found.items()))
