"""The probing study's tables: by model, perturbation, layer, position and relation."""

from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from ...params.probing import ContrastParams, language_of
from ...records import paths, storage
from ...records.contrasts import Contrasts, Game, Models, Perturbed, RandomModel, RelationDrop
from ...records.probing import Condition, Fresh, Probing, Protocol
from ...stats.bootstrap import Estimate, ratio
from ...stats.shapley import PLAYERS, shapley_values
from .scores import Scores, mean

AGREEMENT = {"nsubj": "VERB", "amod": "NOUN", "det": "NOUN", "nmod": "NOUN"}


@dataclass(frozen=True)
class Summaries:
    scores: Scores
    relations: pd.DataFrame
    encoders: list[str]
    fewest_examples: int

    @property
    def tasks(self) -> list[str]:
        return self.scores.tasks

    def _accuracy(self, condition: Condition, tasks: list[str] | None = None) -> Estimate:
        having = [task for task in tasks or self.tasks if (task, condition) in self.scores.correct]
        return mean(lambda task, _: self.scores.accuracy(task, condition), having, [""])

    def _lead(self, first: Condition, second: Condition) -> Estimate:
        accuracy = self.scores.accuracy
        return mean(
            lambda task, _: accuracy(task, first) - accuracy(task, second), self.tasks, [""]
        )

    def _under(self, protocol: Protocol, name: str, task: str, model: str) -> np.ndarray:
        return self.scores.accuracy(task, Condition(model, None, protocol, name))

    def models(self) -> Models:
        names = list(dict.fromkeys(condition.model for condition in self.scores.conditions))
        rivals = [*self.encoders, "chLSTM", "fastText"]
        return Models(
            accuracy={name: self._accuracy(Condition(name)) for name in names},
            by_task={
                task: {name: self._accuracy(Condition(name), [task]) for name in names}
                for task in self.tasks
            },
            lead={
                own: {r: self._lead(Condition(own), Condition(r)) for r in rivals if r != own}
                for own in self.encoders
            },
        )

    def layers(self) -> dict[str, list[Estimate]]:
        single = [condition for condition in self.scores.conditions if condition.layer is not None]
        return {
            model: [self._accuracy(condition) for condition in single if condition.model == model]
            for model in self.encoders
        }

    def random_models(self) -> dict[str, dict[Fresh, RandomModel]]:
        found: dict[str, dict[Fresh, RandomModel]] = {}
        for clean in self.scores.conditions:
            if clean.fresh and clean == Condition(clean.model, clean.fresh):
                permuted = replace(clean, perturbation="PERMUTE")
                found.setdefault(clean.model, {})[clean.fresh] = RandomModel(
                    accuracy=self._accuracy(clean),
                    by_task={task: self._accuracy(clean, [task]) for task in self.tasks},
                    permuted=self._accuracy(permuted),
                    permute_drop=self._lead(clean, permuted),
                    over_embedding_layer=self._lead(clean, Condition(clean.model, layer=0)),
                )
        return found

    def perturbations(self, protocol: Protocol) -> dict[str, Perturbed]:
        names = list(
            dict.fromkeys(c.perturbation for c in self.scores.conditions if c.perturbation)
        )
        under = partial(self._under, protocol)

        def effect(name: str, task: str, model: str) -> np.ndarray:
            return 1 - ratio(under(name, task, model), under("none", task, model))

        def lead(first: str, second: str) -> Estimate:
            return mean(
                lambda *at: under(first, *at) - under(second, *at), self.tasks, self.encoders
            )

        return {
            name: Perturbed(
                accuracy=mean(partial(under, name), self.tasks, self.encoders),
                effect={m: mean(partial(effect, name), self.tasks, [m]) for m in self.encoders},
                over={other: lead(name, other) for other in names if other != name},
            )
            for name in names
        }

    def game(self, players: int) -> Game | None:
        played = [(task, c) for task, c in self.scores.correct if c.players == players]
        if not played:
            return None
        tasks = list(dict.fromkeys(task for task, _ in played))
        encoders = list(dict.fromkeys(condition.model for _, condition in played))

        @cache
        def values(task: str, model: str) -> np.ndarray:
            coalitions = (
                Condition.in_game(model, players, members) for members in range(2**players)
            )
            worth = np.stack([self.scores.accuracy(task, each) for each in coalitions], 1)
            return shapley_values(100 * ratio(worth - worth[:, :1], worth[:, -1:] - worth[:, :1]))

        def combined(mix: np.ndarray, models: list[str]) -> Estimate:
            return mean(lambda task, model: values(task, model) @ mix, tasks, models)

        each = dict(zip(PLAYERS[players], np.eye(players), strict=True))
        return Game(
            protocol=played[0][1].protocol,
            tasks=tasks,
            values={m: {name: combined(each[name], [m]) for name in each} for m in encoders},
            target_over={
                name: combined(each["target"] - each[name], encoders)
                for name in each
                if name != "target"
            },
        )

    def _on_relation(
        self, relation: str, tasks: list[str], first: str, second: str, protocol: Protocol
    ) -> RelationDrop:
        """The drop from `first` to `second` on the same examples: those whose path begins so."""
        test = self.relations[self.relations.split == "test"]
        every = {task: (test.relation[test.task == task] == relation).to_numpy() for task in tasks}
        subsets = {task: rows for task, rows in every.items() if rows.sum() >= self.fewest_examples}

        def drop(task: str, model: str) -> np.ndarray:
            before, after = (
                self.scores.accuracy(task, Condition(model, None, protocol, name), subsets[task])
                for name in (first, second)
            )
            return before - after

        examples = int(sum(rows.sum() for rows in subsets.values()))
        return RelationDrop(len(subsets), examples, mean(drop, subsets, self.encoders))

    def by_relation(self, protocol: Protocol) -> dict[str, RelationDrop]:
        names = self.relations.relation.value_counts().index.drop("no child", errors="ignore")
        found = {
            name: self._on_relation(name, self.tasks, "none", "DEPR", protocol) for name in names
        }
        return {name: result for name, result in found.items() if result.tasks}

    def agreement(self, protocol: Protocol) -> dict[str, RelationDrop]:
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


def contrasts(root: Path, settings: ContrastParams, seed: int) -> Contrasts:
    """From the evidence under `root`."""
    scores = Scores(storage.read_table(root / paths.PROBE_ANSWERS), settings.resamples, seed)
    encoders = storage.read(root / paths.metrics("probe"), Probing).encoders
    if not (scores.tasks and encoders):
        return Contrasts(2, scores.tasks, encoders)
    relations, protocols = storage.read_table(root / paths.RELATIONS), get_args(Protocol)
    found = Summaries(scores, relations, encoders, settings.fewest_examples)
    return Contrasts(
        2,
        scores.tasks,
        encoders,
        found.models(),
        found.layers(),
        found.random_models(),
        {protocol: found.perturbations(protocol) for protocol in protocols},
        {players: game for players in PLAYERS if (game := found.game(players))},
        {protocol: found.by_relation(protocol) for protocol in protocols},
        {protocol: found.agreement(protocol) for protocol in protocols},
        found.relation_shares(),
    )
