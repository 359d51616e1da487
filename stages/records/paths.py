"""Every path of a workspace, from its root. dvc.yaml repeats those that DVC tracks."""

from pathlib import Path

PARAMS = Path("params.yaml")
GRAPH = Path("dvc.yaml")
DVC_LOCK = Path("dvc.lock")
PINS = Path("constraints.txt")
PUBLISHED = Path("claims/published")
REPORT = Path("report/out")
REFERENCES = Path("references")
REFERENCE = Path("reference.json")  # in each folder of references/

# What the fetch writes. A folder with a source for each language holds a subfolder for each.
DATA = Path("data")
DATA_POINTER = Path("data.dvc")
RECEIPTS = DATA / "receipts"
MODEL_RECEIPT = RECEIPTS / "models" / "local.json"
LANGID = DATA / "langid"
TEXT = DATA / "text"
EVALUATION_TEXT = DATA / "evaluation_text"
PARSERS = DATA / "parsers"
TREEBANKS = DATA / "treebanks"
WORD_VECTORS = DATA / "word_vectors"
READY_TASKS = DATA / "ready_tasks"

# What holds text or models. DVC caches the stages' folders, and git holds none of it.
WORK = Path("work")
CHECKED = WORK / "checked.json"
PREPARED = WORK / "prepare"
CHECKPOINTS = WORK / "train"
DECODED = WORK / "decode"
SOLVED = WORK / "classical"
TREES = WORK / "trees"
TASKS = WORK / "tasks"
UNITS = WORK / "units"
REPLACED = WORK / "replaced"
SLURM_LOGS = WORK / "slurm"
NAMETAG_REPLIES = WORK / ".nametag"
BENCHMARKS = WORK / "benchmarks"
UNPACKED = WORK / "unpacked"  # the results that came with an archive, where there is no git
MIRROR = WORK / "mirror.txt"  # the folder that --mirror last named
RUN_LOCK = WORK / ".run.lock"
DATA_LOCK = WORK / ".data.lock"

# What git holds. The evidence is a row for each example, and the statistics read nothing else.
RESULTS = Path("results")
EVIDENCE = RESULTS / "evidence"
PROPERTIES = EVIDENCE / "properties.parquet"
TRANSFORMER_ERRORS = EVIDENCE / "transformer.parquet"
CLASSICAL_ERRORS = EVIDENCE / "classical.parquet"
LADDER = EVIDENCE / "ladder.parquet"
REPAIRS = EVIDENCE / "repairs.parquet"
KEY_PROBES = EVIDENCE / "key-probes.parquet"
HEADS = EVIDENCE / "heads.parquet"
ATTENTION = EVIDENCE / "attention.parquet"
PROBE_ANSWERS = EVIDENCE / "probes.parquet"
RELATIONS = EVIDENCE / "relations.parquet"
SURVEY_ANSWERS = EVIDENCE / "survey.parquet"
LOSS_CURVES = RESULTS / "loss.csv"
CER_CURVES = RESULTS / "cer.csv"
SHAP_VALUES = RESULTS / "shap.parquet"
QUESTIONS = RESULTS / "questions.json"
SUMMARY = RESULTS / "summary.json"
SENTENCES_OF_FORMAT_1 = RESULTS / "sentences.parquet"
OVERVIEW = RESULTS / "overview.svg"


def metrics(stage: str) -> Path:
    return RESULTS / f"{stage}.json"


def provenance(stage: str) -> Path:
    return RESULTS / "provenance" / f"{stage}.json"


def sentences(language: str, split: str) -> Path:
    return PREPARED / language / f"{split}.parquet"


def checkpoint(run_folder: Path, number: int) -> Path:
    """Checkpoints count from 1."""
    return run_folder / f"checkpoint-{number}"


def run_settings(run_folder: Path) -> Path:
    return run_folder / "settings.json"


def decoded(run: str) -> Path:
    return DECODED / f"{run}.parquet"


def solved(cipher: str, language: str) -> Path:
    return SOLVED / f"{cipher}-{language}.parquet"


def trees(language: str) -> Path:
    return TREES / f"{language}.parquet"


def task_table(task_folder: Path) -> Path:
    return task_folder / "examples.parquet"
