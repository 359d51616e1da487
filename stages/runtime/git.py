"""Asking git."""

import shutil
import subprocess
from pathlib import Path

from ..records import paths
from .errors import UserError


def git(folder: Path, *arguments: str) -> bytes:
    if not shutil.which("git"):
        raise UserError("this needs git, which is not installed")
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    if done.returncode:
        raise UserError(f"git failed in {folder}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def try_git(folder: Path, *arguments: str) -> bytes | None:
    """None where git fails, as it does outside a repository, or is not installed."""
    try:
        return git(folder, *arguments)
    except UserError:
        return None


def tracks_study(folder: Path) -> bool:
    """False in an unpacked archive, even if it lies in another project's repository."""
    return bool(try_git(folder, "ls-files", str(paths.GRAPH)))
