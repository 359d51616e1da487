import json
import random

import jiwer
import pandas as pd
import pytest

from stages.text.alphabet import normalise
from tests.support.texts import real_sentences
from tests.support.workspaces import ROOT, refusal, succeed


def arguments(folder, references, *outputs):
    files = [folder / f"<{at}>.txt" for at in range(1 + len(outputs))]
    for path, lines in zip(files, (references, *outputs), strict=True):
        path.write_text("\n".join(lines) + "\n")
    return "explain", "--language", "en", "--references", files[0], "--outputs", *files[1:]


def test_planted_errors_are_traced_to_their_property_with_no_workspace(tmp_path):
    """The system loses most of its e's, and a few other characters."""
    rng = random.Random(0)
    references = [s for s in real_sentences("en", 3000) if 50 < len(s) < 90 and normalise(s)][:150]
    runs = [
        [
            "".join(c for c in text if rng.random() > (0.8 if c == "e" else 0.01))
            for text in references
        ]
        for _ in range(2)
    ]
    command = arguments(tmp_path, ["", *references, ""], *(["x", *run] for run in runs))
    options = "--parser", ROOT / "data/parsers/en", "--out", "out", "--json"
    found = json.loads(succeed(*command, *options, cwd=tmp_path))

    assert len(found["correlations"]) == 12 and found["correlations"]["e_share"]["significant"]
    assert not found["correlations"]["tree_depth"]["significant"]
    for part in ("correlations", "shap"):
        assert max(found[part], key=lambda name: abs(found[part][name]["value"])) == "e_share"
    assert 0.5 < found["predictors"]["Ridge"]["r2"]["value"] < found["ceiling"]["share"]["high"]
    table = pd.read_csv(tmp_path / "out/explain.csv")
    assert table.line.tolist() == list(range(2, 152))
    assert table.cer_2.tolist() == pytest.approx(
        list(map(jiwer.cer, references, runs[1])), abs=1e-5
    )
    page = (tmp_path / "out/explain.html").read_text()
    assert "&lt;1&gt;.txt" in page and "<1>" not in page and "significantly with e share" in page


@pytest.mark.parametrize(
    ("references", "outputs", "message"),
    [(30, 29, "has 29 lines, and"), (30, 31, "has 31 lines, and"), (5, 5, "needs 20")],
)
def test_files_of_unequal_length_or_too_few_lines_are_refused(
    references, outputs, message, tmp_path
):
    command = arguments(tmp_path, ["A line of text."] * references, ["A lime"] * outputs)
    assert message in refusal(*command, cwd=tmp_path)
    assert not (tmp_path / "explained").exists()
