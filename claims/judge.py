"""Judging every claim. pytest, the `claims` stage and the report all come through here."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from stages import params
from stages.errors import UserError
from stages.files import read_json
from stages.params.claims import Claims

from . import cipher, probing
from .substitutions import substitutions
from .verdict import Claim, Finding, Metrics

FORMAT = 1
CLAIMS = cipher.CLAIMS + probing.CLAIMS

_UNJUDGED = Finding("inconclusive", "not run", "not run in this profile: it judges no claim")


def read_metrics(root: Path, stage: str) -> Metrics:
    metrics = read_json(root / "results" / f"{stage}.json")
    if metrics["format"] != FORMAT:
        raise UserError(f"results/{stage}.json has format {metrics['format']}, not {FORMAT}")
    return metrics


def _entry(claim: Claim, metrics: Metrics, judged: bool) -> dict[str, Any]:
    entry = {name: field for name, field in vars(claim).items() if name != "function"}
    entry |= asdict(claim.judge(metrics) if judged else _UNJUDGED)
    seeds = list(dict.fromkeys(cell["seed"] for cell in metrics.get("cells", [])))
    if judged and len(seeds) > 1:
        entry["by_seed"] = [
            {"seed": seed} | asdict(claim.judge({**metrics, "seed": seed})) for seed in seeds
        ]
    return entry


def judge_all(root: Path = Path()) -> dict[str, Any]:
    """What results/claims.json holds, from the metrics and params under `root`."""
    path = root / params.PARAMS
    values, judged = params.read(path), params.section("claims", Claims, path).judge
    metrics = {stage: read_metrics(root, stage) for stage in {claim.stage for claim in CLAIMS}}
    return {
        "format": FORMAT,
        "profile": values["profile"],
        "substitutions": substitutions(values),
        "claims": [_entry(claim, metrics[claim.stage], judged) for claim in CLAIMS],
    }
