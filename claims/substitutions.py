"""How a run differs from the published experiments, worked out from its params."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from stages.params import convert, overlay
from stages.params.cipher import CipherParams


def _recipe(train: dict[str, Any], sentences: int | None) -> Iterator[str]:
    if train["auxiliary_weight"]:
        yield "An auxiliary loss on the encoder, which the thesis does not have"
        if train.get("guessed_prefix"):
            yield "The decoder is trained on the encoder's guesses, not on the plaintext"
    if train["optimiser"]["kind"] == "muon":
        yield "Muon beside AdamW, not AdamW alone"
    if train["examples"]["kind"] == "spans":
        yield "Random spans with fresh keys and noise, not 40 epochs of 80,000 sentences"
    elif (train["examples"]["epochs"], sentences, train["batch"]) != (40, 80_000, 768):
        yield "Other than 40 epochs of 80,000 sentences in batches of 768"
    if train["checkpoints"] != [eighth / 8 for eighth in range(1, 9)]:
        first = train["checkpoints"][0]
        yield f"Checkpoints from {first:.0%} of training, not at each eighth of it"


def _training(params: dict[str, Any], ciphers: list[str]) -> list[str]:
    """A line that is true of only some ciphers names them."""
    train, holders = params["train"], defaultdict(list)
    changes = train.get("by_cipher") or {}
    for cipher in ciphers:
        for line in _recipe(overlay(train, changes.get(cipher, {})), params["prepare"]["train"]):
            holders[line].append(cipher)
    found = [
        f"{line}." if names == ciphers else f"{line} ({', '.join(names)})."
        for line, names in holders.items()
    ]
    if own := [cipher for cipher in ciphers if changes.get(cipher)]:
        found.append(f"A schedule of its own for {', '.join(own)}.")
    return found


def _cipher_study(params: dict[str, Any]) -> list[str]:
    data, prepare, found = params["data"], params["prepare"], []
    languages = params["languages"]
    if sorted(languages) != ["cs", "de", "en"]:
        found.append(f"The languages {', '.join(languages)}, not en, de and cs.")
    others = [name for name in languages if "news.2012." not in str(data["text"][name])]
    if others:
        debian = all(data["text"][name]["kind"] == "debian" for name in others)
        text = "Debian's prose packages" if debian else "A corpus of the user's"
        found.append(f"{text}, not NewsCrawl 2012 and 2013 ({', '.join(others)}).")
    if prepare["evaluation"] != 100_000:
        found.append(f"{prepare['evaluation']:,} evaluation sentences a language, not 100,000.")
    if params["model"]["kind"] == "scratch":
        aid = ", with learned absolute positions" * params["model"]["absolute_positions"]
        found.append(f"A small T5 trained from scratch{aid}, not pretrained ByT5-small.")
    elif "byt5-small" not in params["model"]["name"]:
        found.append(f"The model {params['model']['name']}, not google/byt5-small.")
    cipher = convert(params["cipher"], CipherParams, "cipher")
    found += _training(params, cipher.names)
    if cipher != CipherParams():
        found.append("Other ciphers, keys or noise than the thesis's.")
    if "cs" in languages and "cs" not in params["annotate"].get("nametag", {}):
        udpipe = "udpipe" in str(data["parsers"]["cs"])
        found.append(
            "No Czech entities."
            if udpipe
            else "A community spaCy model for Czech, not UDPipe and NameTag."
        )
    return found


def _probing_study(params: dict[str, Any]) -> list[str]:
    tasks, data = params["tasks"], params["data"]
    if not tasks["names"]:
        return []
    languages = dict.fromkeys(name.partition("-")[0] for name in tasks["names"])
    sizes = " / ".join(f"{tasks[split]:,}" for split in ("train", "dev", "test"))
    found = [
        f"Probing: {len(tasks['names'])} tasks of {sizes} examples, not 247 of 2,000 / 200 / 200."
    ]
    if parsed := [name for name in languages if name not in data.get("treebanks", {})]:
        found.append(f"Probing: parser-labelled trees, not gold treebanks ({', '.join(parsed)}).")
    if trained := [name for name in languages if name not in data.get("word_vectors", {})]:
        found.append(
            f"Probing: fastText trained on the corpus, not pretrained ({', '.join(trained)})."
        )
    if len(parsed) < len(languages) and params["trees"]["tagger"] != "stanza":
        found.append("Probing: spaCy as the skyline, not Stanza.")
    if sorted(params["probe"]["encoders"]) != ["mbert", "xlmr"]:
        found.append(f"Probing: {', '.join(params['probe']['encoders'])}, not mBERT and XLM-R.")
    return found


def substitutions(params: dict[str, Any]) -> list[str]:
    return _cipher_study(params) + _probing_study(params)
