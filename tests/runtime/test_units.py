from dataclasses import dataclass, field
from pathlib import Path

import pytest

from stages.runtime.errors import UserError
from stages.runtime.units import Unit, complete

pytestmark = pytest.mark.usefixtures("here")


@dataclass(frozen=True)
class Copy:
    source: Path
    times: int = 1
    calls: list = field(default_factory=list, compare=False)

    def __call__(self, folder):
        self.calls.append(folder)
        (folder / "copy").write_text(self.source.read_text() * self.times)


def unit(*arguments, **options):
    return Unit("copy", "a", Copy(Path("source"), *arguments, **options))


def test_work_is_done_once_for_each_content_and_setting():
    calls = []
    for text, times in (("a", 1), ("a", 1), ("b", 1), ("b", 2), ("a", 1)):
        Path("source").write_text(text)
        complete([made := unit(times, calls)], 1)
        assert (made.folder / "copy").read_text() == text * times
    assert len(calls) == 3


def test_a_unit_whose_files_were_changed_is_made_again():
    Path("source").write_text("a")
    complete([made := unit()], 1)
    (made.folder / "copy").write_text("doctored")
    complete([unit()], 1)
    assert (made.folder / "copy").read_text() == "a"


def test_work_on_an_input_that_changes_meanwhile_is_not_kept():
    Path("source").write_text("a")
    made = unit()
    with pytest.raises(UserError, match="changed during the run"):
        made.run(lambda call: (Path("source").write_text("b"), call()))
    assert not made.folder.exists()
