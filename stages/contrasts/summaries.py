"""The probing study's tables: by model, perturbation, layer, position and relation."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from ..bootstrap import Estimate, ratio
from ..params.probing import language_of
from ..shapley import PLAYERS, condition, shapley_values
from .scores import Scores, mean

PROTOCOLS = ("retrained", "frozen")
AGREEMENT = {"nsubj": "VERB", "amod": "NOUN", "det": "NOUN", "nmod": "NOUN"}
GAMES = {3: "retrained", 9: "frozen"}


@dataclass(frozen=True)
class Summaries:
    scores: Scores
    relations: pd.DataFrame
    tasks: list[str]
    encoders: list[str]
    fewest_examples: int

    def _seen(self, part: int) -> list[str]:
        """The models (1) or conditions (2) that were run, in order."""
        return list(dict.fromkeys(key[part] for key in self.scores.correct))

    def _accuracy(self, tasks: list[str], model: str, name: str = "none") -> Estimate:
        having = [task for task in tasks if self.scores.has(task, model, name)]
        return mean(partial(self.scores.accuracy, condition=name), having, [model])

    def _drop(self, models: list[str], first: str, second: str, protocol: str) -> Estimate:
        """Points of accuracy under `first`, less those under `second`."""
        accuracy = partial(self.scores.accuracy, protocol=protocol)
        return mean(lambda t, m: accuracy(t, m, first) - accuracy(t, m, second), self.tasks, models)

    def _lead(self, first: str, second: str, name: str = "none") -> Estimate:
        accuracy = self.scores.accuracy
        return mean(lambda t, m: accuracy(t, m) - accuracy(t, second, name), self.tasks, [first])

    def models(self) -> dict[str, Any]:
        rivals = [*self.encoders, "chLSTM", "fastText"]
        return {
            "accuracy": {model: self._accuracy(self.tasks, model) for model in self._seen(1)},
            "by_task": {
                task: {model: self._accuracy([task], model) for model in self._seen(1)}
                for task in self.tasks
            },
            "lead": {
                encoder: {rival: self._lead(encoder, rival) for rival in rivals if rival != encoder}
                for encoder in self.encoders
            },
        }

    def layers(self) -> dict[str, list[Estimate]]:
        names = [name for name in self._seen(2) if name.startswith("layer ")]
        return {
            model: [
                self._accuracy(self.tasks, model, name)
                for name in names
                if self.scores.has(self.tasks[0], model, name)
            ]
            for model in self.encoders
        }

    def random_models(self) -> dict[str, Any]:
        return {
            model: {
                "permuted": self._accuracy(self.tasks, model, "PERMUTE"),
                "permute_drop": self._drop([model], "none", "PERMUTE", "retrained"),
                "over_embedding_layer": self._lead(model, model.partition(":")[0], "layer 0"),
            }
            for model in self._seen(1)
            if ":" in model
        }

    def perturbations(self, protocol: str) -> dict[str, Any]:
        names = [name for name in self._seen(2) if " " not in name]
        accuracy = partial(self.scores.accuracy, protocol=protocol)

        def effect(name: str, task: str, model: str) -> np.ndarray:
            return 1 - ratio(accuracy(task, model, name), accuracy(task, model))

        return {
            name: {
                "accuracy": mean(partial(accuracy, condition=name), self.tasks, self.encoders),
                "effect": {m: mean(partial(effect, name), self.tasks, [m]) for m in self.encoders},
                "over": {
                    other: self._drop(self.encoders, name, other, protocol)
                    for other in names
                    if other != name
                },
            }
            for name in names
        }

    def game(self, players: int) -> dict[str, Any] | None:
        protocol, names = GAMES[players], PLAYERS[players]
        played = [key for key in self.scores.correct if key[2] == condition(players, 0)]
        tasks, encoders = (list(dict.fromkeys(key[part] for key in played)) for part in (0, 1))

        @cache
        def values(task: str, model: str) -> np.ndarray:
            coalitions = (condition(players, members) for members in range(2**players))
            worth = np.stack(
                [self.scores.accuracy(task, model, name, protocol) for name in coalitions], 1
            )
            return shapley_values(100 * ratio(worth - worth[:, :1], worth[:, -1:] - worth[:, :1]))

        def combined(mix: np.ndarray, models: list[str]) -> Estimate:
            return mean(lambda task, model: values(task, model) @ mix, tasks, models)

        each = dict(zip(names, np.eye(players), strict=True))
        summary = {
            "protocol": protocol,
            "tasks": tasks,
            "values": {m: {name: combined(each[name], [m]) for name in names} for m in encoders},
            "target_over": {
                name: combined(each["target"] - each[name], encoders)
                for name in names
                if name != "target"
            },
        }
        return summary if tasks else None

    def _on_relation(
        self, relation: str, tasks: list[str], first: str, second: str, protocol: str
    ) -> dict[str, Any]:
        """The drop from `first` to `second` on the same examples: those whose path begins so."""
        test = self.relations[self.relations.split == "test"]
        subsets = {
            task: (test.relation[test.task == task] == relation).to_numpy() for task in tasks
        }
        subsets = {
            task: rows for task, rows in subsets.items() if rows.sum() >= self.fewest_examples
        }

        def drop(task: str, model: str) -> np.ndarray:
            accuracy = partial(
                self.scores.accuracy, task, model, protocol=protocol, subset=subsets[task]
            )
            return accuracy(first) - accuracy(second)

        examples = int(sum(rows.sum() for rows in subsets.values()))
        return {
            "tasks": len(subsets),
            "examples": examples,
            "drop": mean(drop, subsets, self.encoders),
        }

    def by_relation(self, protocol: str) -> dict[str, Any]:
        names = self.relations.relation.value_counts().index.drop("no child", errors="ignore")
        found = {
            name: self._on_relation(name, self.tasks, "none", "DEPR", protocol) for name in names
        }
        return {name: result for name, result in found.items() if result["tasks"]}

    def agreement(self, protocol: str) -> dict[str, Any]:
        return {
            relation: self._on_relation(
                relation, [t for t in self.tasks if f"-{upos}-" in t], "TARG", "DEPR+TARG", protocol
            )
            for relation, upos in AGREEMENT.items()
        }

    def relation_shares(self) -> dict[str, dict[str, float]]:
        by_language = self.relations.groupby(self.relations.task.map(language_of)).relation
        return {
            name: rows.value_counts(normalize=True).round(4).to_dict() for name, rows in by_language
        }

    def everything(self) -> dict[str, Any]:
        return {
            "models": self.models(),
            "layers": self.layers(),
            "random_models": self.random_models(),
            "perturbations": {protocol: self.perturbations(protocol) for protocol in PROTOCOLS},
            "games": {str(players): game for players in GAMES if (game := self.game(players))},
            "by_relation": {protocol: self.by_relation(protocol) for protocol in PROTOCOLS},
            "agreement": {protocol: self.agreement(protocol) for protocol in PROTOCOLS},
            "relation_shares": self.relation_shares(),
        }
