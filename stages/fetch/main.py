"""Make data/ hold just what params.yaml asks for, and download the Hugging Face models."""

from .. import receipts
from ..hub import locate
from ..validate import hub_models, sources, validate
from .sources import fetch_all, set_aside


def main() -> None:
    found = validate()
    wanted = sources(found)
    fetch_all(wanted)
    for slot in receipts.present() - wanted.keys():
        set_aside(slot)
        receipts.forget(slot)
    for group in receipts.DATA.iterdir():
        if group.is_dir() and not any(group.iterdir()):
            group.rmdir()
    for model in hub_models(found):
        locate(model)
