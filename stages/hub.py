"""Hugging Face models, by name or from a folder."""

from dataclasses import dataclass
from pathlib import Path

from .errors import UserError

_WEIGHTS = (["model*.safetensors"], ["pytorch_model*.bin"])


@dataclass(frozen=True)
class HubModel:
    name: str  # on Hugging Face, or a folder
    revision: str | None = None


def locate(model: HubModel) -> Path:
    """The model's folder, downloaded into Hugging Face's cache unless it is there already."""
    if Path(model.name).is_dir():
        return Path(model.name)
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    def download(patterns: list[str]) -> Path:
        options = {"allow_patterns": patterns, "ignore_patterns": ["*/*"]}
        return Path(snapshot_download(model.name, revision=model.revision, **options))  # type: ignore[call-overload]

    try:
        # The weights come last, so a folder that has them is complete.
        for weights in ("model.safetensors", "pytorch_model.bin"):
            cached = try_to_load_from_cache(model.name, weights, revision=model.revision)
            if isinstance(cached, str):
                return Path(cached).parent
        folder = download(["*.json", "*.txt", "*.model"])
        for patterns in _WEIGHTS:
            if any(download(patterns).glob(patterns[0])):
                return folder
    except Exception as error:  # the client raises its own errors and its HTTP library's
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"cannot get the model {model.name}, which is not a folder here, from Hugging Face: "
            f"{cause} Check the name and the network, or give a folder that holds the model."
        ) from None
    raise UserError(f"the model {model.name} has no PyTorch weights")


def quiet_transformers() -> None:
    """Switch off load reports and load bars; the stages check what they load themselves."""
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
