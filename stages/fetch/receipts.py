"""What data/ should hold for the params at hand, and the receipts that say what it does hold."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from ..params.data import Data, Readable, Source
from ..records import paths, storage
from ..runtime.files import content_hash, files_under


@dataclass(frozen=True)
class Receipt:
    folder: str
    source: dict[str, Any]
    sha256: str


def wanted(data: Data, languages: list[str], probed: list[str]) -> dict[str, Source]:
    """The source of each folder of data/ that the chosen languages need."""
    groups = {
        paths.TEXT: (data.text, languages),
        paths.EVALUATION_TEXT: (data.evaluation_text, languages),
        paths.PARSERS: (data.parsers, languages),
        paths.TREEBANKS: (data.treebanks, probed),
        paths.WORD_VECTORS: (data.word_vectors, probed),
        paths.READY_TASKS: (data.ready_tasks, list(data.ready_tasks)),
    }
    return {paths.LANGID.name: data.langid} | {
        f"{group.name}/{language}": sources[language]
        for group, (sources, chosen) in groups.items()
        for language in chosen
        if language in sources
    }


def _receipt(slot: str) -> Path:
    return paths.RECEIPTS / f"{slot.replace('/', '-')}.json"


def _origin(source: Source) -> dict[str, Any]:
    reading = {field.name for field in fields(Readable)}
    return {name: value for name, value in asdict(source).items() if name not in reading}


def record(slot: str, source: Source, sha256: str) -> None:
    storage.write(_receipt(slot), Receipt(slot, _origin(source), sha256))


def recorded(slot: str, source: Source) -> str | None:
    """The hash with which this source was fetched, if it ever was."""
    if not _receipt(slot).exists():
        return None
    receipt = storage.read(_receipt(slot), Receipt)
    return receipt.sha256 if receipt.source == _origin(source) else None


def intact(slot: str, source: Source) -> bool:
    sha256 = recorded(slot, source)
    return sha256 is not None and sha256 == content_hash(files_under(paths.DATA / slot))


def hashes(root: Path) -> dict[str, str]:
    """By folder of data/, the hash of what was fetched into it."""
    found = (
        storage.read(path, Receipt) for path in sorted(root.glob(f"{paths.RECEIPTS}/[!.]*.json"))
    )
    return {receipt.folder: receipt.sha256 for receipt in found}


def present() -> set[str]:
    """The folders that data/ holds, whoever put them there."""
    others = (paths.LANGID, paths.RECEIPTS)
    folders = [
        paths.LANGID,
        *(path for path in paths.DATA.glob("*/*") if path.parent not in others),
    ]
    return {path.relative_to(paths.DATA).as_posix() for path in folders if path.is_dir()}


def forget(slot: str) -> None:
    _receipt(slot).unlink(missing_ok=True)


def recorded_models() -> dict[str, str]:
    """The hash of each local model. It stands in data/ so that DVC sees a change of weights."""
    path = paths.MODEL_RECEIPT
    return storage.read(path, dict[str, str]) if path.exists() else {}
