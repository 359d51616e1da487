"""Stage `check`: refuse bad params, and data that is not what was fetched and pinned.

DVC would accept changed data and rewrite its hash. The first stages depend on this one's output,
which never changes: so it always runs before them, and never makes them run again.
"""

from pathlib import Path

from . import errors, receipts
from .files import write_json
from .validate import sources, validate


def main() -> None:
    wanted = sources(validate())
    for slot in sorted(wanted.keys() | receipts.present()):
        if slot not in wanted or not receipts.intact(slot, wanted[slot]):
            raise errors.UserError(
                f"data/{slot} is missing, changed, or not what params.yaml asks for. "
                "`cipherlens run` fetches what is needed."
            )
    write_json(Path("work/checked.json"), True)
