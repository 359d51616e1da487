"""However a run is stopped, nothing of it lives on, and the next run goes on from there."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from stages.runtime.graph import stages
from tests.support.workspaces import (
    BIN,
    ENVIRONMENT,
    ROOT,
    new_workspace,
    refusal,
    results,
    succeed,
)


def default_signals():
    """A script's background job inherits Ctrl-C as ignored, and nohup's the hang-up."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def living(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return found


@pytest.mark.parametrize("stage", ["train", "analyse", "report"])
def test_ctrl_c_during_a_stages_imports_ends_in_one_message(stage, tmp_path):
    succeed("init", tmp_path)
    (tmp_path / "pandas.py").write_text("raise KeyboardInterrupt")
    program, *arguments = stages(ROOT)[stage].command.split()
    assert refusal(*arguments, program=program, cwd=tmp_path) == "cipherlens: interrupted\n"


def test_a_run_stopped_in_every_long_stage_ends_as_an_unbroken_one(smoke, tmp_path):
    workspace, log = new_workspace(tmp_path / "w", "--profile", "smoke"), tmp_path / "log"
    run, repro = [BIN / "cipherlens", "run"], [BIN / "dvc", "repro"]
    stops = [
        ("annotate/*/*.parquet", run, os.killpg, signal.SIGINT),
        ("train/*/*.pt", repro, os.kill, signal.SIGKILL),
        ("decode/*/*.parquet", run, os.kill, signal.SIGTERM),
        ("probe/*/*.parquet", run, os.kill, signal.SIGHUP),
    ]
    for sign, command, send, number in stops:
        with log.open("a") as output:
            process = psutil.Popen(
                command,
                cwd=workspace,
                env=ENVIRONMENT,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=default_signals,
            )
        if number == signal.SIGTERM:
            while not process.children():
                time.sleep(0.01)
            assert "another run is at work" in refusal("run", workspace)
        while not any(workspace.glob(f"work/units/{sign}")):
            assert process.poll() is None, log.read_text()
            time.sleep(0.01)
        family = process.children(recursive=True)
        send(process.pid, number)
        assert process.wait() == (128 + number if command == run else -number)
        # A killed DVC cannot wait for its stage, which takes a moment to notice.
        deadline = time.monotonic() + 15 * (command == repro)
        while living(family) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert family and not living(family)
    said = succeed("run", workspace) + log.read_text()
    assert "resumes after step" in said and "Traceback" not in said
    assert results(workspace) == results(smoke)
