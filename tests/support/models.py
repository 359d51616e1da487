"""Tiny models with random weights, in the real formats."""

import string

import torch
from transformers import (
    BertConfig,
    BertForMaskedLM,
    BertTokenizer,
    GPT2Config,
    GPT2LMHeadModel,
    GPT2Tokenizer,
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


def write_gpt2(folder):
    """It has a token for each letter, and for each pair of letters that begins with a vowel."""
    merges = [(vowel, letter) for vowel in "aeiou" for letter in string.ascii_lowercase]
    pieces = ["<|endoftext|>", "Ġ", *string.ascii_lowercase, *map("".join, merges)]
    torch.manual_seed(0)
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 2, "bos_token_id": 0, "eos_token_id": 0}
    config = GPT2Config(vocab_size=len(pieces), initializer_range=0.2, **sizes)
    GPT2LMHeadModel(config).save_pretrained(folder)
    vocabulary = {piece: at for at, piece in enumerate(pieces)}
    GPT2Tokenizer(vocab=vocabulary, merges=merges).save_pretrained(folder)
    return folder
