"""`cipherlens probe`."""

import json
from argparse import Namespace
from typing import Any

from ..errors import UserError
from ..examples import SPLITS, read_task
from ..hub import HubModel, locate
from ..params.compute import Compute
from ..params.probing import Classifier
from ..probe.perturbations import PERTURBATIONS


def measure(arguments: Namespace) -> list[dict[str, Any]]:
    task = read_task(arguments.task)
    names: list[str] = []
    for given in arguments.perturb:
        name = next((known for known in PERTURBATIONS if known.upper() == given.upper()), None)
        if name is None:
            raise UserError(f"unknown perturbation {given!r}; there are {', '.join(PERTURBATIONS)}")
        PERTURBATIONS[name](task["test"][0], "")  # refuses now if it needs trees and has none
        if name not in ("none", *names):
            names.append(name)

    from tqdm import tqdm

    from ..devices import pick_device, pick_dtype
    from ..probe.encoder import Encoder
    from ..probe.experiment import Experiment

    device, folder = pick_device(Compute()), locate(HubModel(arguments.model))
    encoder = Encoder(
        folder, device, pick_dtype(Compute(), device), arguments.layer, arguments.subword
    )
    settings = Classifier(hidden=0) if arguments.linear else Classifier()
    experiment = Experiment(task, encoder, settings, arguments.seed)
    rows: list[dict[str, Any]] = []
    for name in tqdm(["none", *names], "probe", disable=None, leave=False):
        if name == "none":
            right = experiment.frozen(experiment.clean)
        elif arguments.protocol == "frozen":
            right = experiment.frozen(*experiment.encode([PERTURBATIONS[name]], ["test"]))
        else:
            right = experiment.retrained(*experiment.encode([PERTURBATIONS[name]], SPLITS))
        clean = rows[0]["accuracy"] if rows else right.mean()
        rows.append(
            {
                "perturbation": name,
                "protocol": arguments.protocol,
                "accuracy": right.mean(),
                "seed_deviation": right.mean(1).std(ddof=1),
                "effect": 1 - right.mean() / clean if clean else None,
            }
        )
    return rows


def main(arguments: Namespace) -> None:
    rows = measure(arguments)
    if arguments.json:
        print(json.dumps(rows, indent=1))
        return
    print("perturbation  protocol   accuracy  seed deviation     effect")
    for row in rows:
        effect = "undefined" if row["effect"] is None else f"{row['effect']:z.3f}"
        numbers = f"{row['accuracy']:8.3f}  {row['seed_deviation']:14.3f}  {effect:>9}"
        print(f"{row['perturbation']:12}  {row['protocol']:9}  {numbers}")
