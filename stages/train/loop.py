"""One run from its first step, or from its saved state, to its last checkpoint."""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from .. import prepared
from ..devices import describe, pick_device, pick_dtype
from ..errors import UserError
from ..files import atomic, write_json
from ..hub import HubModel, locate
from ..model.checkpoints import load_t5, save_checkpoint
from ..model.network import Decipherer, new_t5
from ..params.cipher import CipherParams
from ..params.compute import Compute
from ..params.launch import Launch
from ..params.train import Scratch, checkpoint_steps
from ..runs import Run
from .examples import batches, fixed_pairs, total_steps
from .learner import Learner, fitting_rows
from .optimisers import rate_factor

_LOSS_POINTS = 40  # the training loss is averaged over about this many stretches


def initial_model(run: Run, longest: int) -> Decipherer:
    """`longest` is the most characters that the model will read or write."""
    torch.manual_seed(run.seed)
    auxiliary = run.train.auxiliary_weight > 0
    if isinstance(run.model, Scratch):
        return Decipherer(
            new_t5(run.model), (longest + 1) * run.model.absolute_positions, auxiliary
        )
    return Decipherer(load_t5(locate(HubModel(run.model.name, run.model.revision))), 0, auxiliary)


def _save_state(state: dict[str, Any], path: Path) -> None:
    with atomic(path) as scratch, scratch.open("wb") as file:
        try:
            torch.save(state, file)
        except RuntimeError as error:  # PyTorch's wrapping of a failed write, such as a full disk
            raise error.__context__ or error from None


@dataclass(frozen=True)
class Trainer:
    cipher: CipherParams
    compute: Compute
    launch: Launch
    longest: int
    state: Path

    def summary(self, run: Run) -> Path:
        """Written last, so it also marks the run as finished."""
        return self.state / f"{run.name}.json"

    def __call__(self, run: Run) -> None:
        if self.summary(run).exists():
            return
        texts = prepared.sentences(run.language, "train")
        batch = batches(texts, run, self.cipher)
        dev = fixed_pairs(prepared.sentences(run.language, "dev"), run, self.cipher)
        steps = total_steps(run.train, len(texts))
        marks = checkpoint_steps(run.train, steps)

        model, device = initial_model(run, self.longest), pick_device(self.compute)
        rows = self.launch.micro_batch or fitting_rows(model, self.longest + 1, device)
        learner = Learner(model, run.train, device, pick_dtype(self.compute, device), rows)
        leader, saved = learner.rank == 0, self.state / f"{run.name}.pt"
        losses: list[float] = []
        dev_losses: list[float] = []
        if saved.exists():
            state = torch.load(saved, map_location="cpu")
            learner.restore(state["learner"])
            losses, dev_losses = state["losses"], state["dev_losses"]
            del state
            print(f"{run.name} resumes after step {len(losses)}", flush=True)

        saved_at, done = time.monotonic(), len(losses)
        bar = {"initial": done, "total": steps, "disable": not leader, "mininterval": 2}
        for step in tqdm(range(done, steps), f"train {run.name}", unit=" steps", **bar):
            if model.config.dropout_rate:  # seeded by the step, so that no generator needs saving
                seeds = np.random.SeedSequence([run.seed, step, learner.rank])
                torch.manual_seed(int(seeds.generate_state(1)[0]))
            losses.append(learner.step(batch(step), rate_factor(step, steps, run.train)))
            if not math.isfinite(losses[-1]):
                raise UserError(f"{run.name} diverged at step {step + 1}; lower the learning rate")
            if marked := step + 1 in marks:
                dev_losses.append(learner.loss(dev))
                if leader:
                    save_checkpoint(model, run.checkpoint(len(dev_losses), self.state), step + 1)
            if leader and (marked or time.monotonic() - saved_at >= self.launch.save_seconds):
                progress = {"losses": losses, "dev_losses": dev_losses}
                _save_state(progress | {"learner": learner.state()}, saved)
                saved_at = time.monotonic()

        if leader:
            stretches = np.array_split(np.arange(steps), min(steps, _LOSS_POINTS))
            summary = {
                "parameters": sum(weight.numel() for weight in model.parameters()),
                "hardware": describe(self.compute),
                "train_loss": {int(at[-1]) + 1: np.take(losses, at).mean() for at in stretches},
                "dev_loss": dict(zip(marks, dev_losses, strict=True)),
            }
            write_json(self.summary(run), summary)
            saved.unlink()
