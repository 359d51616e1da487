"""Make data/ hold just what params.yaml asks for, and download the Hugging Face models."""

import shutil

from .. import errors, receipts
from ..hub import locate
from ..validate import hub_models, sources, validate
from .sources import fetch_all


def main() -> None:
    found = validate()
    wanted = sources(found)
    fetch_all(wanted)
    for slot in {receipt["folder"] for receipt in receipts.fetched()} - wanted.keys():
        shutil.rmtree(receipts.DATA / slot, ignore_errors=True)
        receipts.forget(slot)
    for group in receipts.DATA.iterdir():
        if group.is_dir() and not any(group.iterdir()):
            group.rmdir()
    for model in hub_models(found):
        locate(model)


if __name__ == "__main__":
    errors.run(main)
