"""Tiny models with random weights, in the real formats."""

import json
import string

import torch
from transformers import (
    BertConfig,
    BertForMaskedLM,
    BertTokenizer,
    T5Config,
    T5ForConditionalGeneration,
)

BYT5_SMALL = {
    "d_model": 1472,
    "d_ff": 3584,
    "d_kv": 64,
    "num_heads": 6,
    "num_layers": 12,
    "num_decoder_layers": 4,
}
TINY = {
    "d_model": 32,
    "d_ff": 48,
    "d_kv": 8,
    "num_heads": 3,
    "num_layers": 2,
    "num_decoder_layers": 2,
}


def write_byt5(folder, shape=TINY, dropout=0.1):
    """As google/byt5-small is published: a pickle with a head of its own, and an untied config."""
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
    weights["lm_head.weight"][1] *= 2  # so that some outputs end early
    folder.mkdir(parents=True)
    torch.save(weights, folder / "pytorch_model.bin")
    (folder / "config.json").write_text(json.dumps(fields | {"model_type": "t5"}))
    return folder


def write_bert(folder, positions=400):
    """It spells every word letter by letter."""
    letters = string.ascii_letters + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
    }
    config = BertConfig(vocab_size=len(pieces), max_position_embeddings=positions, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    vocabulary = {piece: at for at, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    return folder
