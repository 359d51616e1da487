"""Finding a model's folder: the user's own, or one in Hugging Face's cache."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..params.models import HubModel
from ..runtime.errors import UserError

_SETTINGS_AND_TOKENIZER = ["*.json", "*.txt", "*.model", "*.codes"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
# What transformers does not read, so that a cache which it has filled serves offline.
_UNREAD = ["*/*", "generation_config.json", "modules.json", "*sentence*.json", "data_config.json"]


@contextmanager
def _asking_for(model: HubModel) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client raises its own errors and its HTTP library's
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"cannot get the model {model.name}, which is not a folder here, from Hugging Face: "
            f"{cause} Check the name and the network, or give a folder that holds the model."
        ) from None


def _download(model: HubModel, patterns: list[str]) -> Path:
    """The client knows the model's list of files, and fetches those that its cache lacks."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import are_progress_bars_disabled, tqdm

    class Late(tqdm):
        """It shows nothing where all is in the cache."""

        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **options | {"delay": 2})

    bar = None if are_progress_bars_disabled() else Late
    with _asking_for(model):
        options = {"allow_patterns": patterns, "ignore_patterns": _UNREAD, "tqdm_class": bar}
        return Path(snapshot_download(model.name, revision=model.revision, **options))  # type: ignore[call-overload]


def locate_settings(model: HubModel) -> Path:
    """The model's folder, with its config.json at least."""
    folder = Path(model.name).expanduser()
    return folder if folder.is_dir() else _download(model, ["config.json"])


def weight_bytes(folder: Path) -> int:
    """Of one set of weights, where a folder holds them in two formats."""
    return max(sum(path.stat().st_size for path in folder.glob(pattern)) for pattern in _WEIGHTS)


def locate(model: HubModel) -> Path:
    """The model's folder, with its settings, its tokenizer and one set of weights."""
    if (folder := Path(model.name).expanduser()).is_dir():
        return folder
    folder = _download(model, _SETTINGS_AND_TOKENIZER)
    pinned = HubModel(model.name, folder.name)  # the commit, which a branch may move from
    for pattern in sorted(_WEIGHTS, key=lambda pattern: not any(folder.glob(pattern))):
        if any(_download(pinned, [pattern]).glob(pattern)):
            return folder
    raise UserError(f"the model {model.name} has no PyTorch weights, or none in the cache")
