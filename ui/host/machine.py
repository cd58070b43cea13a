"""The cores, and the settings under which many users share one process well."""

import ctypes
import gc
import platform
from functools import cache

from joblib import cpu_count
from threadpoolctl import threadpool_limits

from core.limits import MB

from . import memory

# glibc keeps what a thread frees for that thread alone, unless it is told otherwise.
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
# A larger block, once freed, goes straight back to the system, and takes time to get again.
KEPT_SHARE = 1 / 160  # of the spare memory
MOST_KEPT_BYTES = 32 * MB  # glibc allows no more


def cores() -> int:
    """A container's quota counts."""
    return int(cpu_count())


@cache
def prepare() -> None:
    threadpool_limits(1, "blas")  # users share the cores; threads within one fit would fight
    if GLIBC:
        kept = int(min(KEPT_SHARE * memory.spare(), MOST_KEPT_BYTES))
        GLIBC.mallopt(M_ARENA_MAX, 1)
        GLIBC.mallopt(M_MMAP_THRESHOLD, kept)
        GLIBC.mallopt(M_TRIM_THRESHOLD, kept)
    gc.freeze()  # later collections skip the libraries


def collect_garbage() -> None:
    gc.collect()
    return_freed_memory()


def return_freed_memory() -> None:
    if GLIBC:
        GLIBC.malloc_trim(0)
