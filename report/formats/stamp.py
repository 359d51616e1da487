"""A hash of all that a report is made from, which its PDF carries."""

import hashlib
from pathlib import Path

from stages.records import paths
from stages.records.reference import reference_files
from stages.runtime.files import files_under
from stages.runtime.inputs import as_committed
from stages.runtime.sources import Sources, fingerprint
from stages.runtime.yaml_files import read_yaml

_CODE = Path(__file__).parent.parent.parent


def stamp(root: Path) -> str:
    digest = hashlib.sha256(ascii(read_yaml(root / paths.PARAMS)).encode())
    for path in files_under(root / paths.RESULTS).values():
        digest.update(as_committed(path) if path != root / paths.OVERVIEW else b"")
    for path in reference_files(root):
        digest.update(as_committed(path))
    for package in ("claims", "report"):
        for name in files_under(_CODE / package):
            if (path := Path(package, name)).suffix == ".py":
                digest.update(fingerprint(Sources(_CODE).statements(path)).encode())
            elif not path.is_relative_to(paths.REPORT):
                digest.update(as_committed(_CODE / path))
    return digest.hexdigest()[:16]


def is_stamped(pdf: Path, expected: str) -> bool:
    return pdf.is_file() and f"/MadeFrom ({expected})".encode() in pdf.read_bytes()
