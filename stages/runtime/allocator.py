"""Settings of glibc's allocator that suit work on tensors of a few megabytes.

By default it hands freed memory back to the system at once, so that each step of a model faults the
same pages in again, and it asks for no huge pages. Both cost most on a virtual machine.
"""

import os
import sys

TUNABLES = ":".join(
    f"glibc.malloc.{name}={value}"
    for name, value in {"hugetlb": 1, "mmap_threshold": 2**25, "trim_threshold": 2**27}.items()
)


def restart_tuned() -> None:
    """glibc reads them only as a program starts. The user's own settings are left alone."""
    if sys.platform == "linux" and "GLIBC_TUNABLES" not in os.environ:
        command = [sys.executable, *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"GLIBC_TUNABLES": TUNABLES})
