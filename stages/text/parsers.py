"""Loading a language's tagger and parser from a folder, as data: a spaCy or a UDPipe model."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..runtime.errors import UserError
from ..runtime.files import files_under


def udpipe_model(folder: Path) -> Path | None:
    """None for a spaCy model."""
    models = [path for path in files_under(folder).values() if path.suffix == ".udpipe"]
    if not models and not all((folder / name).exists() for name in ("config.cfg", "meta.json")):
        raise UserError(f"{folder} holds neither a spaCy model nor a *.udpipe file")
    return models[0] if models else None


def finds_entities(folder: Path) -> bool:
    """UDPipe finds none, and nor does every spaCy model."""
    if udpipe_model(folder):
        return False
    return "ner" in json.loads((folder / "meta.json").read_bytes()).get("pipeline", [])


def load_parser(language: str, folder: Path, without: Sequence[str] = ()) -> Any:
    """A spaCy `Language`, less the components in `without`."""
    if model := udpipe_model(folder):
        import spacy_udpipe

        parser = spacy_udpipe.load_from_path(language, str(model))
        if parser.tokenizer.model.model is None:
            raise UserError(f"{model} is not a whole UDPipe model")
        return parser
    import spacy

    try:
        parser = spacy.load(folder, exclude=list(without))
    except Exception as error:  # each component's files have errors of their own
        raise UserError(f"{folder} is not a whole spaCy model: {error}") from None
    # Without these it would still run, and give every sentence one tag and a depth of 1.
    doc = parser("One short sentence is enough.")
    if not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
        raise UserError(f"the spaCy model in {folder} has no tagger or no dependency parser")
    return parser
