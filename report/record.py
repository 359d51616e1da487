"""The verdicts, and the record of what made them."""

import subprocess
from collections.abc import Iterator
from importlib.metadata import packages_distributions, version
from pathlib import Path

from stages.files import read_json

from .exhibits import Table
from .markup import Markdown, code, lines, link, text
from .results import Results

# Where each claim's evidence stands. {language} is the first language of the study.
EVIDENCE = {
    "vigenere-cer-drop": "fig-training",
    "enigma-length-dependence": "fig-correlations-{language}",
    "low-r2": "tab-last",
    "vigenere-final-cer": "fig-training",
    "enigma-not-learned": "fig-training",
    "czech-learns-later": "fig-training",
    "correlations-small": "fig-matrix-{language}",
    "correlations-significant": "fig-correlations-{language}",
    "shap-near-zero": "fig-shap",
    "trees-predict-best": "tab-regression-{cipher}-{language}",
    "noise-explains-most": "tab-ceiling",
    "probe-beats-baselines": "fig-models",
    "xlmr-beats-mbert": "fig-models",
    "target-matters-most": "fig-shapley",
    "left-context-dominates": "fig-perturbations",
    "random-model-word-identity": "fig-random",
    "random-mask-least": "fig-perturbations",
    "neighbours-beat-dependents": "fig-perturbations",
    "subject-verb-agreement": "tab-agreement",
    "modifier-noun-agreement": "tab-agreement",
}

DIFFERENCES = [
    (
        "Training sentences have 150–220 characters.",
        "Training sentences have any length.",
        "the text",
    ),
    ("Jensen–Shannon divergence.", "Its square root, the distance.", "the text"),
    ("Noise substitutes another character.", "One draw in 26 changes nothing.", "the code"),
    ("Sentences are cut at 200 characters.", "The limit counts EOS, so 199 are kept.", "the text"),
    ("A checkpoint every 5 epochs.", "Every 500 steps, about 4.8 epochs.", "the text"),
    ("The depth of the tree.", "That of the first tree, if there are several.", "the text"),
    ("Named entities.", "Nested ones count in Czech alone.", "the text"),
    (
        "Tree models generally predict best.",
        "Its tables show that at a minority of checkpoints.",
        "tests it",
    ),
]


def verdicts(results: Results, stage: str, module: str, title: str, present: set[str]) -> Table:
    rows = []
    for claim in (claim for claim in results.judged["claims"] if claim["stage"] == stage):
        where = {"language": results.languages[0], "cipher": results.ciphers[0]}
        label = EVIDENCE.get(claim["id"], "").format(**where)
        links = [link("", f"#{label}")] * (label in present)
        links += [
            link("metrics", f"../../results/{stage}.json"),
            link("test", f"../../claims/{module}.py"),
        ]
        headline = " (headline)" * claim["headline"]
        about = f"**{text(claim['id'])}**{headline}. {text(claim['statement'])} {', '.join(links)}"
        rows.append(
            [
                Markdown(about),
                Markdown(f"**{claim['verdict']}**"),
                lines(claim["published"]),
                lines(claim["measured"]),
            ]
        )
    header = ["claim", "verdict", "published", "measured"]
    return Table(f"tab-verdicts-{module}", title, header, rows, (0.29, 0.15, 0.2, 0.36))


def criteria(results: Results) -> Table:
    rows = [
        [claim["id"], claim["criterion"], claim["source"]] for claim in results.judged["claims"]
    ]
    caption = "The criterion of each claim, which is the same in every profile."
    return Table(
        "tab-criteria", caption, ["claim", "criterion", "source"], rows, (0.26, 0.52, 0.22)
    )


def _commit(root: Path) -> str:
    def git(*arguments: str) -> str:
        return subprocess.run(
            ["git", *arguments], cwd=root, capture_output=True, text=True
        ).stdout.strip()

    changed = git("status", "--porcelain", "--", "stages", "claims", "report", "params.yaml")
    return (git("rev-parse", "HEAD") or "none") + " with uncommitted changes" * bool(changed)


def provenance(results: Results) -> Table:
    params = results.params
    machines = [run["hardware"] for run in results.json("train").values()]
    machines.append(results.json("probe")["hardware"])
    hardware = dict.fromkeys(
        "{count} × {name} ({device}, {precision})".format(**each) for each in machines
    )
    libraries = ("torch", "transformers", "spacy", "sklearn", "xgboost", "dvc")
    owners = packages_distributions()
    packages = [owners[library][0] for library in libraries]
    rows: list[tuple[str, object]] = [
        ("profile", f"{params['profile']}, seed {params['seed']}"),
        ("commit", code(_commit(results.root))),
        ("hardware", "; ".join(hardware)),
        ("libraries", ", ".join(f"{package} {version(package)}" for package in packages)),
    ]
    models = [
        params["annotate"]["language_model"],
        params["model"],
        *params["probe"]["encoders"].values(),
    ]
    rows += [
        (model["name"], code(model.get("revision") or "not pinned"))
        for model in models
        if "name" in model
    ]
    for receipt in map(read_json, sorted((results.root / "data/receipts").glob("*.json"))):
        rows.append((f"data/{receipt['folder']}", code(receipt["sha256"])))
    caption = "What made this report: revisions of models, and SHA-256 of data."
    return Table("tab-provenance", caption, ["item", "value"], rows, (0.27, 0.73))


def tables(results: Results, present: set[str]) -> Iterator[Table]:
    """`present` holds the labels of the other exhibits."""
    yield verdicts(results, "analyse", "cipher", "Verdicts on the cipher study.", present)
    yield verdicts(
        results,
        "contrasts",
        "probing",
        "Verdicts on the probing study: differences in points, with 95% intervals.",
        present,
    )
    yield from (criteria(results), provenance(results))
    caption = "Where the thesis's text and its code differ, and which the thesis profile follows."
    yield Table(
        "tab-differences", caption, ["text", "code", "followed"], DIFFERENCES, (0.42, 0.44, 0.14)
    )
