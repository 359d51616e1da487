"""Loading a pretrained model whole, or refusing it. transformers makes up what a folder lacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from transformers.utils import logging

from ..runtime.errors import UserError


def quiet_transformers() -> None:
    """Switch off load reports and load bars; what is loaded is checked here."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()


@contextmanager
def _loading(what: str) -> Iterator[None]:
    quiet_transformers()
    try:
        yield
    except Exception as error:  # each format of weights and of tokenizers has errors of its own
        cause = str(error).strip().partition("\n")[0]
        raise UserError(f"{what} is missing, cut off or damaged: {cause}") from None


def load_config(folder: Path) -> Any:
    from transformers import AutoConfig

    if not (folder / "config.json").is_file():
        raise UserError(f"there is no model or checkpoint at {folder}: it has no config.json")
    with _loading(f"the config of the model or checkpoint {folder}"):
        return AutoConfig.from_pretrained(folder, trust_remote_code=False)


def load_weights(kind: Any, folder: Path, **options: Any) -> Any:
    """`kind.from_pretrained`, with no weight left as it was drawn. No one reads the pooler."""
    with _loading(f"a file of the model or checkpoint {folder}"):
        model, report = kind.from_pretrained(folder, output_loading_info=True, **options)
    if missing := [name for name in report["missing_keys"] if "pooler" not in name]:
        raise UserError(f"the model or checkpoint {folder} lacks {min(missing)}")
    if not all(weight.sum().isfinite() for weight in model.float().parameters()):
        raise UserError(f"the model or checkpoint {folder} has weights that are not numbers")
    return model


def load_tokenizer(folder: Path, embeddings: int) -> Any:
    """The tokenizer of a model that has so many embeddings."""
    from transformers import AutoTokenizer

    with _loading(f"the tokenizer of {folder}"):
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    pieces = tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()
    if len(pieces) < 20:
        raise UserError(
            f"{folder} has no tokenizer. Save it beside the weights, with "
            "AutoTokenizer.from_pretrained(NAME).save_pretrained(FOLDER)"
        )
    # Tables are padded by some hundreds of rows at most, so more is another model's tokenizer.
    if not 0.9 * embeddings - 1000 <= len(tokenizer) <= embeddings:
        raise UserError(
            f"the tokenizer of {folder} is cut off, or another model's: it has "
            f"{len(tokenizer):,} entries, and the model {embeddings:,}"
        )
    cased = sum(piece.istitle() and piece.isascii() and piece.isalpha() for piece in pieces)
    if cased > len(pieces) / 50 and tokenizer.tokenize("The") == tokenizer.tokenize("the"):
        raise UserError(
            f"the tokenizer of {folder} has capitals in its vocabulary but lowers all text: its "
            "tokenizer_config.json is missing or wrong"
        )
    return tokenizer
