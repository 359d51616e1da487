"""One run from its first step, or from its saved state, to its last checkpoint."""

import math
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from ...model.checkpoints import load_t5, save_checkpoint
from ...model.devices import describe, pick_device, pick_dtype
from ...model.network import Decipherer, new_t5
from ...params.compute import Compute
from ...params.launch import Launch
from ...params.train import Scratch, checkpoint_steps
from ...records import paths, storage
from ...records.hardware import Hardware
from ...records.sentences import read_sentences
from ...runtime.errors import UserError
from ...runtime.files import atomic
from ..runs import Run
from .batches import batches, fixed_pairs, total_steps
from .learner import Learner, fitting_rows
from .optimisers import rate_factor

STATE, SUMMARY = "state.pt", "summary.json"

_LOSS_POINTS = 40  # the training loss is averaged over about this many stretches


@dataclass(frozen=True)
class Summary:
    parameters: int
    hardware: Hardware
    train_loss: dict[int, float]  # by step
    dev_loss: dict[int, float]


def _save_state(state: dict[str, Any], path: Path) -> None:
    with atomic(path) as scratch, scratch.open("wb") as file:
        try:
            torch.save(state, file)
        except RuntimeError as error:  # PyTorch's wrapping of a failed write, such as a full disk
            raise error.__context__ or error from None


@dataclass(frozen=True)
class Trainer:
    run: Run
    training: Path
    dev: Path
    pretrained: Path | None  # the folder of the model that the run starts from
    compute: Compute
    launch: Launch = field(compare=False)

    def initial_model(self) -> Decipherer:
        run = self.run
        torch.manual_seed(run.seed)
        auxiliary = run.train.auxiliary_weight > 0
        if isinstance(run.model, Scratch):
            positions = (run.longest + 1) * run.model.absolute_positions
            return Decipherer(new_t5(run.model), positions, auxiliary)
        assert self.pretrained
        return Decipherer(load_t5(self.pretrained), 0, auxiliary)

    def __call__(self, folder: Path) -> None:
        run, saved = self.run, folder / STATE
        if (folder / SUMMARY).exists():
            saved.unlink(missing_ok=True)
            return
        texts = read_sentences(self.training)
        batch, dev = batches(texts, run), fixed_pairs(read_sentences(self.dev), run)
        steps = total_steps(run.train, len(texts))
        marks = checkpoint_steps(run.train, steps)

        model, device = self.initial_model(), pick_device(self.compute)
        rows = self.launch.micro_batch or fitting_rows(model, run.longest + 1, device)
        learner = Learner(model, run.train, device, pick_dtype(self.compute, device), rows)
        leader = learner.rank == 0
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
                    save_checkpoint(model, paths.checkpoint(folder, len(dev_losses)), step + 1)
            if leader and (marked or time.monotonic() - saved_at >= self.launch.save_seconds):
                progress = {"losses": losses, "dev_losses": dev_losses}
                _save_state(progress | {"learner": learner.state()}, saved)
                saved_at = time.monotonic()

        if leader:
            stretches = np.array_split(np.arange(steps), min(steps, _LOSS_POINTS))
            summary = Summary(
                sum(weight.numel() for weight in model.parameters()),
                describe(self.compute),
                {int(at[-1]) + 1: np.take(losses, at).mean() for at in stretches},
                dict(zip(marks, dev_losses, strict=True)),
            )
            storage.write(folder / SUMMARY, summary)
            saved.unlink()
