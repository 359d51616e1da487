"""Write the probing study's metrics."""

from pathlib import Path

from ...params.probing import ContrastParams
from ...params.reading import Params
from ...records import paths, storage
from .summaries import contrasts


def main(params: Params) -> None:
    found = contrasts(Path(), params.get("contrasts", ContrastParams), params.seed)
    storage.write(paths.metrics("contrasts"), found)
