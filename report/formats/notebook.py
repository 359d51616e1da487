"""report.ipynb: the main tables and figures as code on `cipherlens.load`, to run and to change."""

import os
from pathlib import Path

import nbformat
from nbformat import v4

from ..exhibits.subject import Subject

_BY_STUDY = {
    "cipher": [
        (
            "## The cipher study\n\nThe mean character error rate (CER) by training step, worked "
            "out from the evidence: one row for each sentence, checkpoint and draw of noise.",
            "errors = run.errors.query(\"draw == 0 and experiment == 'main'\")\n"
            "own = errors.query(\"solver == 'transformer' and seed == @run.params.seed\")\n"
            'for cipher, rows in own.groupby("cipher"):\n'
            '    curves = rows.pivot_table("cer", "step", "language")\n'
            '    curves.plot(title=cipher, ylabel="mean CER", marker="o", figsize=(5, 2.5))',
        ),
        (
            "The last checkpoint of each solver, with the best held-out R² of any predictor.",
            'run.cells.groupby(["solver", "cipher", "language", "seed"]).tail(1)',
        ),
        (
            "Pearson's r of each property with the last CER, again from the evidence.",
            'last = own[own.step == own.groupby(["cipher", "language"]).step.transform("max")]\n'
            'table = last[["cipher", "language", "sentence", "cer"]].merge(run.properties)\n'
            'r = table.drop(columns="sentence").groupby(["cipher", "language"]).corr()\n'
            'r.xs("cer", level=2).drop(columns="cer").T.round(2)',
        ),
    ],
    "probing": [
        (
            "## The probing study\n\nThe test accuracy of each model on each task, in per cent.",
            'run.accuracies.pivot(index="task", columns="model", values="value")',
        ),
        (
            "The accuracy of the first encoder under each perturbation, from the evidence: the "
            "share of seeds that were right on each test example.",
            "answers = run.answers[run.answers.model.isin(run.probing.encoders[:1])]\n"
            'answers = answers[answers[["fresh", "layer", "agreement"]].isna().all(axis=1)]\n'
            'answers.pivot_table("correct", "perturbation", "protocol").round(3)',
        ),
    ],
}

_SURVEY = (
    "## The ready-made tasks\n\nThe test accuracy of each model on each task, from the evidence.",
    'run.survey_answers.pivot_table("correct", "task", "model").round(3)',
)


def notebook(subject: Subject, folder: Path) -> bytes:
    """It finds the run by a path from `folder`, in which a notebook's code is run."""
    root = os.path.relpath(subject.run.root.resolve(), folder.resolve())
    steps = [
        (
            "# The results of a cipherlens run\n\nThese cells need only `params.yaml` and "
            "`results/`. The page `docs/results.md` of cipherlens describes each table.",
            f"import cipherlens\n\nrun = cipherlens.load({root!r})\n"
            'run.claims[["id", "verdict", "published", "measured"]]',
        )
    ]
    steps += [_SURVEY] * bool(subject.survey)
    for study in (each for each in subject.run.studies if each == "cipher" or subject.probed):
        steps += (
            _BY_STUDY[study]
            if subject.run.has_evidence
            else _BY_STUDY[study][:1] * (study == "probing")
        )
    cells = []
    for at, (prose, code) in enumerate(steps):
        cells += [
            v4.new_markdown_cell(prose, id=f"say-{at}"),
            v4.new_code_cell(code, id=f"do-{at}"),
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})).encode()
