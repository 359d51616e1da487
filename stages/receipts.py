"""What data/ should hold for the params at hand, and the receipts that say what it does hold."""

import hashlib
from dataclasses import asdict
from pathlib import Path

from .files import read_json, write_json
from .params.data import Data, Source

DATA = Path("data")
RECEIPTS = DATA / "receipts"


def wanted(data: Data, languages: list[str], probed: list[str]) -> dict[str, Source]:
    """The source of each folder of data/ that the chosen languages need."""
    groups = {
        "text": (data.text, languages),
        "evaluation_text": (data.evaluation_text, languages),
        "parsers": (data.parsers, languages),
        "treebanks": (data.treebanks, probed),
        "word_vectors": (data.word_vectors, probed),
    }
    return {"langid": data.langid} | {
        f"{group}/{language}": sources[language]
        for group, (sources, chosen) in groups.items()
        for language in chosen
        if language in sources
    }


def files_under(folder: Path) -> dict[str, Path]:
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def content_hash(files: dict[str, Path]) -> str:
    """One file's SHA-256, or for several that of their `sha256sum` listing, sorted by name."""
    listing = []
    for name in sorted(files):
        with files[name].open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if len(files) == 1:
            return digest
        listing.append(f"{digest}  {name}\n")
    return hashlib.sha256("".join(listing).encode()).hexdigest()


def _receipt(slot: str) -> Path:
    return RECEIPTS / f"{slot.replace('/', '-')}.json"


def record(slot: str, source: Source, sha256: str) -> None:
    write_json(_receipt(slot), {"folder": slot, "source": asdict(source), "sha256": sha256})


def recorded(slot: str, source: Source) -> str | None:
    """The hash with which this source was fetched, if it ever was."""
    receipt = read_json(_receipt(slot)) if _receipt(slot).exists() else {}
    return receipt["sha256"] if receipt.get("source") == asdict(source) else None


def intact(slot: str, source: Source) -> bool:
    sha256 = recorded(slot, source)
    return sha256 is not None and sha256 == content_hash(files_under(DATA / slot))


def present() -> set[str]:
    """The folders that data/ holds, whoever put them there."""
    folders = [
        DATA / "langid",
        *(path for path in DATA.glob("*/*") if path.parent.name != "langid"),
    ]
    return {path.relative_to(DATA).as_posix() for path in folders if path.is_dir()}


def forget(slot: str) -> None:
    _receipt(slot).unlink(missing_ok=True)
