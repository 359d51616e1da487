"""A program starts again, once, with the allocator's settings."""

import os
import subprocess
import sys

import pytest

from stages.runtime.allocator import TUNABLES
from tests.support.workspaces import ROOT

SCRIPT = """
import os, sys
from stages.runtime.allocator import restart_tuned
restart_tuned()
print(os.environ["GLIBC_TUNABLES"], sys.argv[1:], sys.stdin.read())
"""


@pytest.mark.parametrize(("own", "found"), [({}, TUNABLES), ({"GLIBC_TUNABLES": ""}, "")])
def test_it_keeps_its_arguments_its_input_and_the_users_own_settings(own, found):
    others = {name: value for name, value in os.environ.items() if name != "GLIBC_TUNABLES"}
    command = [sys.executable, "-c", SCRIPT, "a b"]
    said = subprocess.check_output(command, cwd=ROOT, env=others | own, input="text", text=True)
    assert said == f"{found} ['a b'] text\n"
