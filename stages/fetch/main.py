"""Make data/ hold just what params.yaml asks for, and download the pretrained models."""

import subprocess
import sys
from pathlib import Path

from ..params.reading import Params
from ..probing.trees.stanza_tagger import download_stanza
from ..records import paths, storage
from ..runtime import locks
from ..runtime.git import tracks_study
from ..runtime.inputs import local_models
from . import receipts
from .check.settings import hub_models, sources, stanza_languages, validate
from .hub import locate
from .sources import check_addresses, fetch_all, set_aside


def tell_dvc_about_git() -> None:
    """DVC refuses a folder that git does not hold, such as an unpacked archive, unless told."""
    local = Path(".dvc/config.local")
    told = local.exists() and "no_scm" in local.read_text()
    if told == (Path(".git").exists() or tracks_study(Path())):
        change = ["--unset", "core.no_scm"] if told else ["core.no_scm", "true"]
        subprocess.run([sys.executable, "-m", "dvc", "config", "--local", *change], check=True)


def main() -> None:
    params = Params.load()
    settings = validate(params)
    wanted = sources(settings)
    tell_dvc_about_git()
    check_addresses(wanted)
    for model in hub_models(params, settings):
        locate(model)
    for language in stanza_languages(settings):
        download_stanza(language)
    fetch_all(wanted)
    unwanted, local = receipts.present() - wanted.keys(), local_models(params.values)
    if unwanted or local != receipts.recorded_models():
        with locks.alone(paths.DATA_LOCK):
            for slot in unwanted:
                set_aside(slot)
                receipts.forget(slot)
            paths.MODEL_RECEIPT.unlink(missing_ok=True)
            if local:
                storage.write(paths.MODEL_RECEIPT, local)
            for group in paths.DATA.iterdir():
                if group.is_dir() and not any(group.iterdir()):
                    group.rmdir()
