"""The rules of docs/design.md that a program can check."""

import re
import sys
import tomllib
from importlib.metadata import metadata, packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.specifiers import SpecifierSet

from .imports import imported, source_deps, source_files
from .workspaces import ROOT

STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OURS = {"stages", "claims", "report"}


def module_of(stage):
    return STAGES[stage]["cmd"].removeprefix("python -m stages.start ")


def libraries(files):
    names = {name.partition(".")[0] for path in files for name in imported(ROOT, ROOT / path)}
    return names - OURS - sys.stdlib_module_names


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_just_the_source_files_that_it_imports(stage):
    deps = STAGES[stage]["deps"]
    listed = [dep for dep in deps if dep.endswith(".py") or dep.startswith("stages/")]
    assert listed == source_deps(ROOT, module_of(stage))


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "check"])
def test_a_stage_lists_the_params_that_it_reads_and_imports_no_other_stage(stage):
    files = source_files(ROOT, module_of(stage))
    source = "".join((ROOT / path).read_text() for path in files)
    read = {
        *re.findall(r'params\.section\(\s*"(\w+)"', source),
        *re.findall(r"params\.(seed|languages)\(", source),
    }
    assert read - {"launch"} <= {name.partition(".")[0] for name in STAGES[stage]["params"]} | (
        {"claims"} if stage == "report" else set()
    )
    assert {path.parts[1].removesuffix(".py") for path in files if path.parts[0] == "stages"} & set(
        STAGES
    ) <= {stage}


@pytest.mark.parametrize("stage", ["train", "decode", "probe"])
def test_what_runs_on_a_gpu_needs_few_compiled_packages(stage):
    with_transformers = {"transformers", "huggingface_hub", "safetensors"}
    pure = {"enigma", "anyascii", "submitit", "tqdm", "rapidfuzz"}  # rapidfuzz has a pure fallback
    assert (
        libraries(source_files(ROOT, module_of(stage)))
        <= {"torch", "numpy", "pandas", "yaml"} | with_transformers | pure
    )


def test_dependencies_are_used_and_pinned():
    def canonical(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    files = [path.relative_to(ROOT) for folder in OURS for path in (ROOT / folder).rglob("*.py")]
    owners = packages_distributions()
    used = {canonical(owner) for name in libraries(files) for owner in owners[name]}
    declared = {
        canonical(line) for line in PROJECT["project"]["dependencies"] if "== 'darwin'" not in line
    }
    assert declared == used | {"dvc", "pyarrow"}  # the one is a command, and pandas calls the other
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


def test_the_wheel_has_every_subpackage():
    folders = {
        Path("cipherlens", path.parent.relative_to(ROOT / "stages"))
        for path in (ROOT / "stages").rglob("__init__.py")
    }
    assert {".".join(folder.parts) for folder in folders} | {"cipherlens.pipeline"} == set(
        PROJECT["tool"]["setuptools"]["packages"]
    )
