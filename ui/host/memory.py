"""What this machine can hold. One process serves everyone, so one upload must not sink it."""

import os
from functools import cache
from pathlib import Path

import psutil

from core.limits import MB, Limits

APP_BYTES = 350 * MB  # the libraries, the connections and the light work
LEAST_SPARE = 50 * MB
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
BYTES_PER_FILE_BYTE = 12  # at the peak of reading
BYTES_PER_CELL = 80  # at the peak of fitting


@cache
def memory() -> int:
    if stated := os.environ.get("FOLDWISE_MEMORY_MB"):
        return int(stated) * MB
    texts = [path.read_text().strip() for path in map(Path, CONTAINER_LIMITS) if path.exists()]
    return min([int(psutil.virtual_memory().total), *(int(t) for t in texts if t.isdigit())])


def spare() -> int:
    """For users' tables, their results and the heavy work."""
    return max(memory() - APP_BYTES, LEAST_SPARE)


def limits() -> Limits:
    most = Limits()
    file_bytes = min(most.file_bytes, spare() // BYTES_PER_FILE_BYTE // MB * MB)
    return Limits(
        file_bytes=file_bytes,
        unpacked_bytes=min(most.unpacked_bytes, file_bytes),
        cells=min(most.cells, spare() // BYTES_PER_CELL),
    )
