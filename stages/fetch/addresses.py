"""The files of a `url` source, each from the mirror where it is there, and else downloaded."""

import itertools
import os
import posixpath
import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from tqdm import tqdm

from ..params.data import Url
from ..records import paths
from ..runtime.errors import UserError
from ..runtime.files import atomic
from ..runtime.web import TIMEOUT, persist


def expanded(source: Url) -> list[str]:
    """Every address, with each `{a,b}` spelled out."""
    found: list[str] = []
    for url in source.urls:
        parts = re.split(r"\{([^{}]*)\}", url)
        choices = [re.split(r", *", part) if at % 2 else [part] for at, part in enumerate(parts)]
        found += map("".join, itertools.product(*choices))
    return found


def _place(url: str) -> Path:
    """As host/path, which never leads out of the folder that it is joined to."""
    parts = urlsplit(url)
    path = posixpath.normpath(f"/{parts.hostname or ''}/{unquote(parts.path)}")
    return Path(path.lstrip("/"))


def _names(urls: list[str]) -> list[str]:
    """Each file's own name or, where two share one, its path below the folder that holds all."""
    names = [Path(urlsplit(url).path).name or "download" for url in urls]
    if len(set(names)) < len(names):
        places = [_place(url) for url in urls]
        common = os.path.commonpath([place.parent for place in places])
        names = [place.relative_to(common).as_posix() for place in places]
    if len(set(names)) < len(names):
        raise UserError(f"two addresses of one source are named {max(names, key=names.count)}")
    return names


def checked_mirror(folder: Path) -> Path:
    if not (folder := folder.expanduser().absolute()).is_dir():
        raise UserError(f"the mirror {folder} is not a folder; unpack an archive first")
    return folder


def remember_mirror(workspace: Path, folder: Path) -> None:
    """Under work/, so that neither the params nor the results name a path of this machine."""
    with atomic(workspace / paths.MIRROR) as scratch:
        scratch.write_bytes(os.fsencode(folder))


def _mirrored(url: str) -> Path | None:
    if not paths.MIRROR.exists():
        return None
    path = Path(os.fsdecode(paths.MIRROR.read_bytes())) / _place(url)
    return path if path.is_file() else None


def size(url: str) -> int:
    """In bytes, or 0 if the server does not say. It asks with GET, as some servers refuse HEAD."""
    if copy := _mirrored(url):
        return copy.stat().st_size

    def request() -> int:
        with requests.get(url, stream=True, timeout=TIMEOUT) as reply:
            reply.raise_for_status()
            return int(reply.headers.get("Content-Length", 0))

    return persist(request, f"reaching {url}")


def _get(url: str, name: str, scratch: Path) -> Path:
    path = Path(tempfile.mkdtemp(dir=scratch)) / "file"
    if copy := _mirrored(url):
        return shutil.copyfile(copy, path)

    def request() -> None:
        with requests.get(url, stream=True, timeout=TIMEOUT) as reply, path.open("wb") as file:
            reply.raise_for_status()
            total = int(reply.headers.get("Content-Length", 0))
            with tqdm(desc=name, total=total, unit="B", unit_scale=True, delay=1) as bar:
                for block in reply.iter_content(1 << 20):
                    bar.update(file.write(block))

    persist(request, f"downloading {url}")
    return path


def files_of(source: Url, scratch: Path) -> dict[str, Path]:
    """Copies under `scratch`, by the name that each gets in data/."""
    urls = expanded(source)
    return {name: _get(url, name, scratch) for url, name in zip(urls, _names(urls), strict=True)}
