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
from ...records.probing import AGREEMENT, Condition, Fresh, Probing, Protocol
from ...stats.bootstrap import Estimate, ratio
from ...stats.shapley import PLAYERS, shapley_values
from .scores import Scores, mean
from .survey import survey


@dataclass(frozen=True)
class Summaries:
    scores: Scores
    relations: pd.DataFrame
    encoders: list[str]
    fewest_examples: int

    @property
    def tasks(self) -> list[str]:
        return self.scores.tasks

    @property
    def perturbed(self) -> list[str]:
        """The encoders that were given perturbed input."""
        masked = {each.model for each in self.scores.conditions if each.perturbation == "TARG"}
        return [name for name in self.encoders if name in masked]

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
            for model in dict.fromkeys(condition.model for condition in single)
        }

    def random_models(self) -> dict[str, dict[Fresh, RandomModel]]:
        found: dict[str, dict[Fresh, RandomModel]] = {}
        for clean in self.scores.conditions:
            if clean.fresh and clean == Condition(clean.model, clean.fresh):
                permuted = replace(clean, perturbation="PERMUTE")
                shuffled = permuted in self.scores.conditions
                found.setdefault(clean.model, {})[clean.fresh] = RandomModel(
                    accuracy=self._accuracy(clean),
                    by_task={task: self._accuracy(clean, [task]) for task in self.tasks},
                    permuted=self._accuracy(permuted) if shuffled else None,
                    permute_drop=self._lead(clean, permuted) if shuffled else None,
                    over_embedding_layer=self._lead(clean, Condition(clean.model, layer=0)),
                    drops=self._drops(clean),
                )
        return found

    def _drops(self, clean: Condition) -> dict[Protocol, dict[str, Estimate]] | None:
        """What each perturbation costs a random model, if it was given more than PERMUTE."""
        found: dict[Protocol, dict[str, Estimate]] = {}
        for each in self.scores.conditions:
            same = (each.model, each.fresh) == (clean.model, clean.fresh)
            if same and each.perturbation and each.perturbation != "none":
                found.setdefault(each.protocol, {})[each.perturbation] = self._lead(clean, each)
        return found if any("TARG" in own for own in found.values()) else None

    def perturbations(self, protocol: Protocol) -> dict[str, Perturbed]:
        names = list(
            dict.fromkeys(c.perturbation for c in self.scores.conditions if c.perturbation)
        )
        under, encoders = partial(self._under, protocol), self.perturbed

        def effect(name: str, task: str, model: str) -> np.ndarray:
            return 1 - ratio(under(name, task, model), under("none", task, model))

        def lead(first: str, second: str) -> Estimate:
            return mean(lambda *at: under(first, *at) - under(second, *at), self.tasks, encoders)

        return {
            name: Perturbed(
                accuracy=mean(partial(under, name), self.tasks, encoders),
                effect={m: mean(partial(effect, name), self.tasks, [m]) for m in encoders},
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

    def _drop(
        self, first: Condition, second: Condition, subsets: dict[str, np.ndarray]
    ) -> RelationDrop:
        """From `first` to `second` on the same examples, which `subsets` choose in each task."""
        subsets = {t: rows for t, rows in subsets.items() if rows.sum() >= self.fewest_examples}

        def drop(task: str, model: str) -> np.ndarray:
            before, after = (
                self.scores.accuracy(task, replace(each, model=model), subsets[task])
                for each in (first, second)
            )
            return before - after

        examples = int(sum(rows.sum() for rows in subsets.values()))
        return RelationDrop(len(subsets), examples, mean(drop, subsets, self.perturbed))

    def by_relation(self, protocol: Protocol) -> dict[str, RelationDrop]:
        """What DEPR costs on the examples whose path happens to begin with each relation."""
        test = self.relations[self.relations.split == "test"]
        drawn = {task: test.relation[test.task == task].to_numpy() for task in self.tasks}
        clean, masked = (Condition("", None, protocol, name) for name in ("none", "DEPR"))
        names = self.relations.relation.value_counts().index.drop("no child", errors="ignore")
        found = {
            name: self._drop(clean, masked, {task: own == name for task, own in drawn.items()})
            for name in names
        }
        return {name: result for name, result in found.items() if result.tasks}

    def agreement(self, protocol: Protocol) -> dict[str, RelationDrop]:
        found = {}
        for relation in AGREEMENT:
            alone = Condition(self.perturbed[0], None, protocol, "TARG", agreement=relation)
            whole = {
                task: np.ones(len(right), bool)
                for (task, condition), right in self.scores.correct.items()
                if condition == alone
            }
            found[relation] = self._drop(alone, replace(alone, perturbation="DEPR+TARG"), whole)
        return found

    def relation_shares(self) -> dict[str, dict[str, float]]:
        by_language = self.relations.groupby(self.relations.task.map(language_of)).relation
        return {
            name: rows.value_counts(normalize=True).round(4).to_dict() for name, rows in by_language
        }


def contrasts(root: Path, settings: ContrastParams, seed: int) -> Contrasts:
    """From the evidence under `root`."""
    answers, examples = (
        storage.read_table(root / p) for p in (paths.PROBE_ANSWERS, paths.RELATIONS)
    )
    scores = Scores(answers, examples, settings.resamples, seed)
    encoders = storage.read(root / paths.metrics("probe"), Probing).encoders
    ready, surveyed = root / paths.SURVEY_ANSWERS, None
    if ready.exists() and len(table := storage.read_table(ready)):
        surveyed = survey(table, encoders, settings.resamples, seed)
    if not (scores.tasks and encoders):
        return Contrasts(2, scores.tasks, encoders, survey=surveyed)
    relations, protocols = examples[examples.agreement == ""], get_args(Protocol)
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
        surveyed,
    )
