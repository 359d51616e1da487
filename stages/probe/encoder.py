"""A frozen masked language model that gives the target's vectors and keeps nothing else."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer

from ..errors import UserError
from ..hub import quiet_transformers
from .perturbations import Shown

Input = tuple[tuple[int, ...], int]  # token ids, and the position that is read

# The three random models, by what is fresh.
RANDOM = ("random", "random layers", "random embeddings")

_BATCH_TOKENS = {"cpu": 1024, "cuda": 32768}
# These have no final norm, so their upper layers can be left unbuilt.
_LIKE_BERT = ("bert", "roberta", "xlm-roberta")


def _load(folder: Path, layer: int | None, fresh: str | None, seed: int) -> Any:
    config = AutoConfig.from_pretrained(folder)
    if layer is not None and layer > config.num_hidden_layers:
        raise UserError(f"there is no layer {layer}: the model has 0 to {config.num_hidden_layers}")
    if layer is not None and config.model_type in _LIKE_BERT:
        config.num_hidden_layers = max(1, layer)
    if fresh == "random":
        torch.manual_seed(seed)
        return AutoModel.from_config(config)
    model, report = AutoModel.from_pretrained(folder, config=config, output_loading_info=True)
    if missing := [name for name in report["missing_keys"] if "pooler" not in name]:
        raise UserError(f"the model in {folder} lacks {min(missing)}")
    if fresh is None:
        return model
    random = _load(folder, layer, "random", seed)
    kept, other = (random, model) if fresh == "random layers" else (model, random)
    kept.embeddings = other.embeddings
    return kept


class Encoder:
    def __init__(
        self,
        folder: Path,
        device: torch.device,
        dtype: torch.dtype,
        layer: int | None = None,
        subword: Literal["first", "last"] = "last",
        fresh: str | None = None,
        seed: int = 0,
    ) -> None:
        """With a `layer` it gives that one alone, else all. `fresh` is one of RANDOM."""
        quiet_transformers()
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True)
            if self.tokenizer.mask_token is None:
                raise ValueError("it has no mask token")
            self.model = _load(folder, layer, fresh, seed).to(device, dtype).eval()
        except UserError:
            raise
        except Exception as error:  # each weight format and tokenizer has errors of its own
            raise UserError(f"cannot load {folder} as a masked language model: {error}") from None
        self.device, self.layer, self.subword = device, layer, subword
        framed = self.tokenizer(self.tokenizer.mask_token)["input_ids"]
        marks = self.tokenizer.get_special_tokens_mask(framed, already_has_special_tokens=True)
        middle = framed.index(self.tokenizer.mask_token_id)
        self.opening = [token for token, mark in zip(framed[:middle], marks, strict=False) if mark]
        self.closing = framed[middle + 1 :]
        positions = getattr(self.model.config, "max_position_embeddings", 10**9)
        self.limit = min(self.tokenizer.model_max_length, positions)
        self._pieces: dict[str | None, list[int]] = {None: [self.tokenizer.mask_token_id]}

    def _learn(self, words: list[Any]) -> None:
        options = {"is_split_into_words": True, "add_special_tokens": False}
        found = self.tokenizer([[word] for word in words], split_special_tokens=True, **options)
        for word, ids in zip(words, found["input_ids"], strict=True):
            # A word that maps to nothing, such as a control character, keeps its place.
            self._pieces[word] = ids or [self.tokenizer.unk_token_id]

    def tokenise(self, sentences: Sequence[Shown], origins: Sequence[str]) -> list[Input]:
        if new := {word for shown in sentences for word in shown.words} - self._pieces.keys():
            self._learn(list(new))
        inputs = []
        for shown, origin in zip(sentences, origins, strict=True):
            pieces = [self._pieces[word] for word in shown.words]
            ids = (*self.opening, *(token for word in pieces for token in word), *self.closing)
            if len(ids) > self.limit:
                raise UserError(f"{origin}: {len(ids)} subwords, and the model takes {self.limit}")
            position = len(self.opening) + sum(map(len, pieces[: shown.target]))
            inputs.append(
                (ids, position + (len(pieces[shown.target]) - 1) * (self.subword == "last"))
            )
        return inputs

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

    @torch.no_grad()
    def vectors(self, inputs: Sequence[Input]) -> Tensor:
        """(inputs, layers, width), on the CPU. Each distinct sentence is encoded once."""
        readers: dict[tuple[int, ...], list[int]] = {}
        for at, (ids, _) in enumerate(inputs):
            readers.setdefault(ids, []).append(at)
        left, order, parts = sorted(readers, key=lambda ids: (len(ids), ids)), [], []
        while left:
            width = len(left[-1])
            batch = left[-max(1, _BATCH_TOKENS[self.device.type] // width) :]
            del left[-len(batch) :]
            rows = [row for row, ids in enumerate(batch) for _ in readers[ids]]
            wanted = [at for ids in batch for at in readers[ids]]
            padded = torch.tensor([ids + (-1,) * (width - len(ids)) for ids in batch])
            parts.append(self._read(padded.to(self.device), rows, [inputs[at][1] for at in wanted]))
            order += wanted
        return torch.cat(parts)[torch.tensor(order).argsort()]
