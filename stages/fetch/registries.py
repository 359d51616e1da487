"""Unpacking a package from Debian, conda-forge or PyPI, by name, without installing it."""

import asyncio
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from ..runtime.errors import UserError


def _call(command: list[str], folder: Path, what: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        cause = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        raise UserError(f"{what} failed: {cause}")


def unpack_debian(package: str, scratch: Path) -> Path:
    """Needs no root: apt keeps its lists in `scratch`, where later calls find them."""
    if not shutil.which("apt-get"):
        raise UserError(
            f"the text comes from the Debian package {package}, but this machine has no apt-get. "
            "Use the container, or your own text: cipherlens init DIR --corpus LANG=FILE"
        )
    lists, folder = scratch / "lists", scratch / package
    apt = ["apt-get", "-q", "-o", f"Dir::State::Lists={lists}", "-o", f"Dir::Cache={scratch}"]
    if not lists.exists():
        (lists / "partial").mkdir(parents=True)
        # One broken source of the user's fails the update, yet need not stop the download.
        subprocess.run([*apt, "update"], capture_output=True)
    if not folder.exists():
        _call([*apt, "download", package], scratch, f"downloading {package} with apt-get")
        (archive,) = scratch.glob(f"{package}_*.deb")
        _call(["dpkg-deb", "-x", archive.name, package], scratch, f"unpacking {package}")
    return folder


def unpack_conda(package: str, folder: Path, sha256: str | None = None) -> Path:
    from rattler import Client, Gateway, Platform
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        platforms = [Platform("noarch"), Platform.current()]
        found = await Gateway().query(["conda-forge"], platforms, [package], recursive=False)
        records = [record for group in found for record in group]
        if sha256:
            records = [record for record in records if (record.sha256 or b"").hex() == sha256]
        if not records:
            raise LookupError("no such package" + (" with the pinned hash" if sha256 else ""))
        record = max(records, key=lambda record: (record.version, record.build_number))
        await download_and_extract(Client(), record.url, folder, record.sha256)

    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors share no base class
        raise UserError(f"downloading {package} from conda-forge failed: {error}") from None
    return folder


def unpack_pypi(package: str, folder: Path) -> Path:
    """Wheels only, so that none of the package's code runs."""
    folder.mkdir()
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    _call([*pip, package], folder, f"downloading {package} with pip")
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder
