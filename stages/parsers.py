"""Loading a language's tagger and parser from data/, as data: a spaCy or a UDPipe model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .errors import UserError


def parser_folder(language: str) -> Path:
    return Path("data/parsers", language)


def load_parser(language: str, folder: Path, without: Sequence[str] = ()) -> Any:
    """A spaCy `Language`, less the components in `without`. UDPipe models find no entities."""
    if models := sorted(folder.glob("*.udpipe")):
        import spacy_udpipe

        parser = spacy_udpipe.load_from_path(language, str(models[0]))
        if parser.tokenizer.model.model is None:
            raise UserError(f"{models[0]} is not a whole UDPipe model")
        return parser
    if not (folder / "config.cfg").exists():
        raise UserError(f"{folder} holds neither a spaCy model nor a *.udpipe file")
    import spacy

    return spacy.load(folder, exclude=list(without))
