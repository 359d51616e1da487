"""A checkpoint in ByT5's format with random weights, for where the real one is not needed."""

import json
from pathlib import Path

import torch
from transformers import T5Config, T5ForConditionalGeneration

from stages.records import paths

SMALL = {
    "d_model": 1472,
    "d_ff": 3584,
    "d_kv": 64,
    "num_heads": 6,
    "num_layers": 12,
    "num_decoder_layers": 4,
}


def write_byt5(folder: Path, shape: dict[str, int], dropout: float = 0.1, stop: float = 0) -> Path:
    """A pickle with a head of its own, and an untied config. `stop` scales the logit of EOS."""
    fields = shape | {"vocab_size": 384, "feed_forward_proj": "gated-gelu", "dropout_rate": dropout}
    fields |= {
        "tie_word_embeddings": False,
        "decoder_start_token_id": 0,
        "eos_token_id": 1,
        "pad_token_id": 0,
    }
    torch.manual_seed(0)
    weights = T5ForConditionalGeneration(T5Config(**fields)).state_dict()
    weights["lm_head.weight"] = torch.randn(384, shape["d_model"]) / shape["d_model"] ** 0.5
    weights["lm_head.weight"][1] *= stop
    folder.mkdir(parents=True)
    torch.save(weights, folder / "pytorch_model.bin")
    (folder / "config.json").write_text(json.dumps(fields | {"model_type": "t5"}))
    return folder


def small_shape() -> Path:
    """ByT5-small's shape, kept between benchmarks."""
    folder = paths.BENCHMARKS / "byt5-small-shape"
    return folder if (folder / "config.json").exists() else write_byt5(folder, SMALL)
