"""What this machine can hold. One process serves everyone, so one upload must not sink it."""

import os
from functools import cache
from pathlib import Path

import psutil

from core import InputError
from core.limits import MB, Limits
from core.text import _

APP_BYTES = 350 * MB  # the libraries, the examples and their caches
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
BYTES_PER_FILE_BYTE = 12  # at the peak of reading
BYTES_PER_CELL = 80  # at the peak of fitting


@cache
def memory() -> int:
    if stated := os.environ.get("FOLDWISE_MEMORY_MB"):
        return int(stated) * MB
    texts = [path.read_text().strip() for path in map(Path, CONTAINER_LIMITS) if path.exists()]
    return min([int(psutil.virtual_memory().total), *(int(t) for t in texts if t.isdigit())])


def limits() -> Limits:
    most = Limits()
    spare = max(memory() - APP_BYTES, 50 * MB)
    file_bytes = min(most.file_bytes, spare // BYTES_PER_FILE_BYTE // MB * MB)
    return Limits(
        file_bytes=file_bytes,
        unpacked_bytes=min(most.unpacked_bytes, file_bytes),
        cells=min(most.cells, spare // BYTES_PER_CELL),
    )


def check_room(file_bytes: int) -> None:
    """Refuse a file that is within the limits, but does not fit beside the other users' files."""
    needed = BYTES_PER_FILE_BYTE * file_bytes
    if file_bytes <= limits().file_bytes and psutil.Process().memory_info().rss + needed > memory():
        raise InputError(
            _(
                "This server has too little memory free for the file just now. Try again in a few "
                "minutes, upload fewer rows, or run Foldwise on your own machine."
            )
        )
