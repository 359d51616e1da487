"""How a run differs from the published experiments, worked out from its params."""

from typing import Any

from stages.params.cipher import CipherParams, Enigma


def _reads_guesses(train: dict[str, Any], cipher: str) -> bool:
    own = train | (train.get("by_cipher") or {}).get(cipher, {})
    return bool(own["auxiliary_weight"] and own.get("guessed_prefix"))


def _cipher_study(params: dict[str, Any]) -> list[str]:
    data, train, prepare, found = params["data"], params["train"], params["prepare"], []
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
    if train["auxiliary_weight"]:
        found.append("An auxiliary loss on the encoder, which the thesis does not have.")
    if guessed := [name for name in params["cipher"]["names"] if _reads_guesses(train, name)]:
        found.append(
            "The decoder is trained on the encoder's guesses, not on the plaintext "
            f"({', '.join(guessed)})."
        )
    if train["optimiser"]["kind"] == "muon":
        found.append("Muon beside AdamW, not AdamW alone.")
    if train["examples"]["kind"] == "spans":
        found.append("Random spans with fresh keys and noise, not 40 epochs of 80,000 sentences.")
    elif (train["examples"]["epochs"], prepare["train"], train["batch"]) != (40, 80_000, 768):
        found.append("Other than 40 epochs of 80,000 sentences in batches of 768.")
    if train.get("by_cipher"):
        found.append(f"A schedule of its own for {', '.join(train['by_cipher'])}.")
    if train["checkpoints"] != [eighth / 8 for eighth in range(1, 9)]:
        first = train["checkpoints"][0]
        found.append(f"Checkpoints from {first:.0%} of training, not at each eighth of it.")
    cipher = CipherParams(
        **params["cipher"] | {"enigma": Enigma(**params["cipher"].get("enigma", {}))}
    )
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
