"""Checkpoints: a folder that transformers loads as it loads ByT5, plus a file for the aids."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from transformers import T5ForConditionalGeneration

from ..runtime.errors import UserError
from ..runtime.files import atomic
from .loading import load_config, load_weights
from .network import ASCII_IDS, Decipherer

FORMAT = 1
_TIED = ("encoder.embed_tokens.weight", "decoder.embed_tokens.weight")


def load_t5(folder: Path) -> T5ForConditionalGeneration:
    """A whole T5 in ByT5's style, in fp32, with its head apart from its embeddings."""
    if load_config(folder).model_type != "t5":
        raise UserError(f"{folder} is not a T5, as ByT5 is")
    t5 = load_weights(T5ForConditionalGeneration, folder, dtype=torch.float32)
    if t5.config.feed_forward_proj != "gated-gelu" or not ASCII_IDS <= t5.config.vocab_size <= 512:
        raise UserError(f"{folder} is not a byte-level T5 with gated GELU, as ByT5 is")
    if t5.lm_head.weight is t5.shared.weight:
        raise UserError(f"the checkpoint {folder} has no output head of its own, as ByT5 has")
    return t5


def save_checkpoint(model: Decipherer, folder: Path, step: int) -> None:
    weights = {name: w for name, w in model.t5.state_dict().items() if name not in _TIED}
    config = model.config.to_dict() | {"tie_word_embeddings": False}
    config |= {"architectures": ["T5ForConditionalGeneration"]}
    config |= {"cipherlens": {"format": FORMAT, "step": step}}
    config.pop("_name_or_path", None)
    with atomic(folder) as scratch:
        scratch.mkdir()
        (scratch / "config.json").write_text(json.dumps(config, indent=1, sort_keys=True))
        # Written by Python, so that a full disk is an OSError like any other.
        (scratch / "model.safetensors").write_bytes(save(weights, {"format": "pt"}))
        (scratch / "aids.safetensors").write_bytes(save(dict(model.aids.state_dict())))


def load_checkpoint(folder: Path) -> Decipherer:
    model = Decipherer(load_t5(folder), positions=0, auxiliary=False)
    found = getattr(model.config, "cipherlens", {}).get("format")
    if found != FORMAT:
        raise UserError(f"{folder} has checkpoint format {found}; this release reads {FORMAT}")
    try:
        model.aids.update(load_file(folder / "aids.safetensors"))
    except Exception as error:
        raise UserError(f"the checkpoint {folder} is cut off or damaged: {error}") from None
    return model
