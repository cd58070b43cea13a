"""The cores, and the settings under which many users share one process well."""

import ctypes
import gc
import platform
from functools import cache

import pyarrow
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from core.limits import MB

# glibc keeps what a thread frees for that thread alone, unless it is told otherwise.
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
OWN_PAGES_BYTES = 4 * MB  # a larger array goes back to the system as soon as it is freed


def cores() -> int:
    """A container's quota counts."""
    return int(cpu_count())


@cache
def prepare() -> None:
    threadpool_limits(1, "blas")  # users share the cores; threads within one fit would fight
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())  # its own keeps what has been freed
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)
        GLIBC.mallopt(M_MMAP_THRESHOLD, OWN_PAGES_BYTES)
        GLIBC.mallopt(M_TRIM_THRESHOLD, 4 * OWN_PAGES_BYTES)
    gc.freeze()  # later collections skip the libraries, and so take milliseconds


def return_freed_memory() -> None:
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)
