"""Trying each pretrained model as its stage will load it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Trial:
    """It is kept as a unit, since importing the libraries alone takes seconds."""

    role: Literal["language model", "decipherer", "encoder"]
    model: Path
    layer: int | None = None

    def __call__(self, folder: Path) -> None:
        import torch

        from ...annotate.perplexity import LanguageModel
        from ...model.checkpoints import load_t5
        from ...probing.probe.encoder import Encoder

        if self.role == "language model":
            LanguageModel(self.model, torch.device("cpu"), torch.float32)
        elif self.role == "decipherer":
            load_t5(self.model)
        else:
            Encoder(self.model, torch.device("cpu"), torch.float32, self.layer)
