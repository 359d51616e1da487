import subprocess
import sys

import pytest

from tests.support.workspaces import ENVIRONMENT, ROOT

LISTED_BUT_UNUSABLE = """
import torch
from stages.model.devices import pick_device
from stages.params.compute import Compute
from stages.runtime import errors

torch.cuda.is_available = lambda: True
errors.run(lambda: print(pick_device(Compute({!r}))))
"""


def picked(device):
    command = [sys.executable, "-c", LISTED_BUT_UNUSABLE.format(device)]
    hidden = ENVIRONMENT | {"CUDA_VISIBLE_DEVICES": ""}
    return subprocess.run(command, cwd=ROOT, env=hidden, capture_output=True, text=True)


@pytest.mark.parametrize("device", ["auto", "cuda"])
def test_a_gpu_that_is_listed_but_unusable_is_one_message(device):
    done = picked(device)
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot use this machine's GPU" in done.stderr and "Traceback" not in done.stderr


def test_the_cpu_can_be_asked_for_beside_such_a_gpu():
    assert picked("cpu").stdout == "cpu\n"
