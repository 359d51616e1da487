"""The rules of docs/design.md that a program can check."""

import re
import sys
import tomllib
from importlib.metadata import metadata, packages_distributions
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from stages.records import paths
from stages.records.studies import STAGES as STUDIES
from stages.runtime import graph
from stages.runtime.files import files_under
from stages.runtime.sources import OURS, Sources
from stages.runtime.yaml_files import read_yaml
from tests.support.workspaces import ROOT

STAGES, SOURCES = graph.stages(ROOT), Sources(ROOT)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
FILES = [path.relative_to(ROOT) for folder in OURS for path in (ROOT / folder).rglob("*.py")]


def libraries(files):
    names = {name.partition(".")[0] for path in files for name in SOURCES.imports(path)}
    return names - {*OURS} - sys.stdlib_module_names


@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_a_stages_deps_cover_the_code_that_it_imports(stage):
    for path in SOURCES.files(stage.module):
        covered = any(path.is_relative_to(dep) for dep in stage.deps)
        assert covered or not SOURCES.statements(path), path


@pytest.mark.parametrize("name", ["analyse", "contrasts", "claims", "report"])
def test_the_statistics_and_the_report_read_only_what_git_holds(name):
    assert not {dep.parts[0] for dep in STAGES[name].deps} & {paths.WORK.name, paths.DATA.name}


def test_the_run_cache_is_on_for_every_stage_but_the_report():
    for name, entry in read_yaml(ROOT / paths.GRAPH)["stages"].items():
        assert all(isinstance(out, str) for out in entry.get("outs", [])) == (name != "report")


def test_each_stage_that_makes_results_belongs_to_a_study():
    assert {name for names in STUDIES.values() for name in names} == set(STAGES) - {
        "check",
        "claims",
        "report",
    }


def test_paths_under_work_and_results_are_named_in_one_place():
    literal = re.compile(r"""(?<!")["'](work|results)(/[\w{.]|["']\))""")
    assert [path for path in FILES if literal.search((ROOT / path).read_text())] == [
        Path("stages/records/paths.py")
    ]


@pytest.mark.parametrize("stage", ["train", "decode", "inspect", "probe"])
def test_what_runs_on_a_gpu_needs_few_compiled_packages(stage):
    with_transformers = {"transformers", "huggingface_hub", "safetensors"}
    light = {"enigma", "anyascii", "tqdm", "jiwer", "pydantic", "pydantic_core", "xopen"}
    found = libraries(SOURCES.files(STAGES[stage].module))
    assert found <= {"torch", "numpy", "pandas"} | with_transformers | light


def test_dependencies_are_used_and_pinned():
    def canonical(name):
        return re.sub("[_.]", "-", re.match(r"[\w.-]+", name)[0].lower())

    owners = packages_distributions()
    used = {canonical(owner) for name in libraries(FILES) for owner in owners[name]}
    declared = {
        canonical(line) for line in PROJECT["project"]["dependencies"] if "== 'darwin'" not in line
    }
    # These serve pandas for Parquet, transformers for SentencePiece, and Jupyter for the notebook.
    indirect = {"pyarrow", "sentencepiece", "protobuf", "ipykernel"}
    assert declared == used - {"pydantic-core"} | indirect
    pins = [
        line
        for line in (ROOT / "constraints.txt").read_text().splitlines()
        if not line.startswith("#")
    ]
    assert all("==" in line for line in pins) and declared <= set(map(canonical, pins))


@pytest.mark.parametrize("python", ["3.11.2", "3.12.3"], ids=["Debian 12", "Ubuntu 24.04"])
def test_every_pin_installs_on_the_systems_own_python(python):
    installed = {name for names in packages_distributions().values() for name in names}
    needs = {name: metadata(name).get("Requires-Python") or "" for name in installed}
    assert {name: need for name, need in needs.items() if python not in SpecifierSet(need)} == {}


def test_the_wheel_has_every_subpackage_and_every_file_of_a_workspace():
    folders = {
        Path("cipherlens", path.parent.relative_to(ROOT / "stages"))
        for path in (ROOT / "stages").rglob("__init__.py")
    }
    setup = PROJECT["tool"]["setuptools"]
    assert {".".join(f.parts) for f in folders} | {"cipherlens.pipeline"} == set(setup["packages"])
    patterns = setup["package-data"]["cipherlens.pipeline"]
    shipped = {path for pattern in patterns for path in ROOT.glob(pattern)}
    for folder in ("claims", "report", "profiles"):
        for path in files_under(ROOT / folder).values():
            assert path in shipped or path.is_relative_to(ROOT / paths.REPORT)
