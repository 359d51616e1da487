"""Write work/classical/<cipher>-<language>.parquet, in the columns that `decode` writes."""

from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from .. import params, prepared
from ..alphabet import from_codes
from ..ciphers import evaluation_draw
from ..files import atomic, write_json
from ..parallel import parallel_map
from ..params.cipher import CipherParams
from ..params.classical import Classical
from ..params.evaluation import Evaluation
from ..params.prepare import Prepare
from ..scoring import cer, decipherments
from .solver import SOLVED, Solver


def solve_language(language: str) -> dict[str, pd.DataFrame]:
    cipher, seed = params.section("cipher", CipherParams), params.seed()
    evaluation, longest = (
        params.section("evaluation", Evaluation),
        params.section("prepare", Prepare).cut_at,
    )
    training = prepared.sentences(language, "train")
    solver = Solver(training, cipher, params.section("classical", Classical), longest, seed)
    texts = prepared.sentences(language, "evaluation")
    tables = {}
    for name in (name for name in cipher.names if name in SOLVED):
        draws = []
        for draw in tqdm(range(evaluation.draws), f"classical {name} {language}", delay=2):
            chosen = evaluation.sentences(draw, len(texts))
            encrypted = evaluation_draw(texts, name, cipher, seed, language, draw)
            solution = solver.solve(name, encrypted.texts[: len(chosen)])
            noised = from_codes(encrypted.noised, [len(text) for text in texts])[: len(chosen)]
            typed = [text.replace(" ", "x") for text in noised] if name == "enigma" else noised
            table = decipherments(texts, encrypted, chosen, solution.outputs)
            table["key_found"] = np.array(solution.unkeyed, object) == np.array(typed, object)
            table["key_only_cer"] = cer(texts[: len(chosen)], noised)
            draws.append(table.assign(draw=draw))
        tables[name] = pd.concat(draws)
    return tables


def main() -> None:
    languages, metrics = params.languages(), {}
    with atomic(Path("work/classical")) as folder:
        folder.mkdir()
        # One process for each language: three on two cores finish sooner than two and then one.
        solved = parallel_map(solve_language, languages, len(languages))
        for language, tables in zip(languages, solved, strict=True):
            for name, table in tables.items():
                table.to_parquet(folder / f"{name}-{language}.parquet", index=False)
                means = table[table.draw == 0][["cer", "key_found", "key_only_cer"]].mean()
                metrics[f"{name}-{language}"] = means.to_dict()
    write_json(Path("results/classical.json"), metrics)
