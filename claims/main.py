"""Stage `claims`: write results/claims.json, and the few figures that `dvc metrics show` lists."""

from collections import Counter
from pathlib import Path

from stages.files import write_json

from .judge import judge_all


def main() -> None:
    judged = judge_all()
    measures = {claim["id"]: claim["measure"] for claim in judged["claims"]}
    counts = Counter(claim["verdict"] for claim in judged["claims"])
    summary = {name: counts[name] for name in ("reproduced", "not reproduced", "inconclusive")}
    summary |= {
        "worst Vigenere CER": measures["vigenere-final-cer"],
        "best Enigma CER": measures["enigma-not-learned"],
        "best R2": measures["low-r2"],
    }
    write_json(Path("results/claims.json"), judged)
    write_json(Path("results/summary.json"), summary)
