"""Settings of the libraries under PyTorch that save time on a CPU and change no number."""

import ctypes
import os
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_kernels() -> None:
    """oneDNN compiles a kernel for each shape and keeps 1,024, but training meets about 3,000.

    Call it before the first matrix product.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "4096")


def keep_memory() -> None:
    """Else each large tensor is handed back to the system, and faulted in again page by page."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**25)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2**27)
