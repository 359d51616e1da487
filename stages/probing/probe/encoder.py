"""A frozen masked language model that gives the target's vectors and keeps nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor
from transformers import AutoModel

from ...model.devices import pick_device, pick_dtype
from ...model.loading import load_config, load_tokenizer, load_weights
from ...model.packing import freeze_linears
from ...params.compute import Compute
from ...records.probing import Fresh
from ...runtime.errors import UserError
from ...runtime.parallel import worker_count
from ...text.batching import by_length
from ..layers import check_layer
from .subwords import Input, Subwords

_GIGABYTES = 2.5  # for each worker: an encoder, and the vectors of one task
_BATCH_TOKENS = {"cpu": 1024, "cuda": 32768}
# These have no final norm, so their upper layers can be left unbuilt.
_LIKE_BERT = ("bert", "roberta", "xlm-roberta")


def _load(folder: Path, layer: int | None, fresh: Fresh | None, seed: int) -> Any:
    config = load_config(folder)
    check_layer(folder, layer)
    if config.is_encoder_decoder:
        raise UserError(f"{folder} has a decoder; probe a masked language model such as BERT")
    if layer is not None and config.model_type in _LIKE_BERT:
        config.num_hidden_layers = max(1, layer)
    if fresh == "random":
        torch.manual_seed(seed)
        return AutoModel.from_config(config)
    model = load_weights(AutoModel, folder, config=config)
    if fresh is None:
        return model
    random = _load(folder, layer, "random", seed)
    kept, other = (random, model) if fresh == "random layers" else (model, random)
    kept.embeddings = other.embeddings
    return kept


def _positions(model: Any) -> int:
    """How many subwords it can place. RoBERTa and its kin count on from the padding's id."""
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    count = getattr(model.config, "max_position_embeddings", -1)
    return 10**9 if count < 0 else count - (0 if padding is None else padding + 1)


class Encoder:
    def __init__(
        self,
        folder: Path,
        device: torch.device,
        dtype: torch.dtype,
        layer: int | None = None,
        subword: Literal["first", "last"] = "last",
        fresh: Fresh | None = None,
        seed: int = 0,
    ) -> None:
        """With a `layer` it gives that one alone, else all."""
        self.model = _load(folder, layer, fresh, seed).to(device, dtype).eval()
        if self.model.config.model_type in _LIKE_BERT:  # others may read their weights directly
            freeze_linears(self.model)
        self.tokenizer = load_tokenizer(folder, self.model.config.vocab_size)
        if self.tokenizer.mask_token is None:
            raise UserError(f"{folder} is not a masked language model: it has no mask token")
        self.device, self.layer = device, layer
        limit = min(self.tokenizer.model_max_length, _positions(self.model))
        self.subwords = Subwords(self.tokenizer, limit, subword)

    @torch.no_grad()
    def _read(self, padded: Tensor, rows: list[int], positions: list[int]) -> Tensor:
        """(readings, layers, width), from ids that are padded with -1."""
        real, pruned = padded >= 0, self.model.config.model_type in _LIKE_BERT
        with ExitStack() as hooks:
            if pruned:  # after the last attention, no token needs any other
                tail = self.model.encoder.layer[-1].attention.output
                hooks.enter_context(
                    tail.register_forward_pre_hook(
                        lambda _, inputs: tuple(x[rows, positions, None] for x in inputs)
                    )
                )
            *lower, last = self.model(
                input_ids=padded.where(real, self.tokenizer.pad_token_id or 0),
                attention_mask=real.long(),
                output_hidden_states=True,
            ).hidden_states
        layers = [layer[rows, positions] for layer in lower]
        layers.append(last[:, 0] if pruned else last[rows, positions])
        return torch.stack(layers if self.layer is None else [layers[self.layer]], 1).cpu()

    def stream(self, inputs: Sequence[Input]) -> Iterator[tuple[int, Tensor]]:
        """Each input's place and its (layers, width). Each distinct sentence is encoded once."""
        readers: dict[tuple[int, ...], list[int]] = {}
        for at, (ids, _) in enumerate(inputs):
            readers.setdefault(ids, []).append(at)
        for batch, width in by_length(sorted(readers), len, _BATCH_TOKENS[self.device.type]):
            rows = [row for row, ids in enumerate(batch) for _ in readers[ids]]
            wanted = [at for ids in batch for at in readers[ids]]
            padded = torch.tensor([ids + (-1,) * (width - len(ids)) for ids in batch])
            part = self._read(padded.to(self.device), rows, [inputs[at][1] for at in wanted])
            yield from zip(wanted, part, strict=True)

    def vectors(self, inputs: Sequence[Input]) -> Tensor:
        """(inputs, layers, width), on the CPU."""
        found = torch.empty(0)
        for at, vector in self.stream(inputs):
            found = found if len(found) else vector.new_empty(len(inputs), *vector.shape)
            found[at] = vector
        return found


@lru_cache(maxsize=1)
def load_encoder(
    folder: Path,
    compute: Compute,
    layer: int | None,
    subword: Literal["first", "last"],
    fresh: Fresh | None = None,
    seed: int = 0,
) -> Encoder:
    """A process keeps the last one that it was asked for."""
    load_encoder.cache_clear()  # or two would be in memory while this one loads
    device = pick_device(compute)
    return Encoder(folder, device, pick_dtype(compute, device), layer, subword, fresh, seed)


def encoder_workers(compute: Compute, jobs: int) -> int:
    """How many processes, each with an encoder of its own, work at once."""
    return 1 if pick_device(compute).type == "cuda" else worker_count(jobs, _GIGABYTES)
