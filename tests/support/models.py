"""Tiny models with random weights, in the real formats."""

import string

import torch
from transformers import (
    BertConfig,
    BertForMaskedLM,
    BertTokenizer,
)

from benchmarks import byt5

TINY = {
    "d_model": 32,
    "d_ff": 48,
    "d_kv": 8,
    "num_heads": 3,
    "num_layers": 2,
    "num_decoder_layers": 2,
}


def write_byt5(folder, dropout=0.1):
    """Some of its outputs end early."""
    return byt5.write_byt5(folder, TINY, dropout, stop=2)


def write_bert(folder, positions=400, seed=0):
    """It spells every word letter by letter."""
    letters = string.ascii_letters + string.digits + "áčéěířšůýž"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    torch.manual_seed(seed)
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
