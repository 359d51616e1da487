"""Stage `report`: write the report, and the README's figure."""

from stages.params.reading import Params
from stages.records import paths
from stages.records.run import load
from stages.runtime.files import atomic

from .exhibits.cipher_figures import overview
from .exhibits.parts import image, styled
from .exhibits.subject import Subject
from .formats.folder import write_report


def main(_: Params) -> None:
    run = load()
    with styled(), atomic(paths.OVERVIEW) as scratch:
        scratch.write_bytes(image(overview(Subject(run)), "svg"))
    write_report(run, paths.REPORT)
