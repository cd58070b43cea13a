"""The most memory that a server, with any processes that it starts, has in use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from core.limits import MB

SAMPLE_SECONDS = 0.01


@dataclass
class Peak:
    megabytes: int = 0


def megabytes(server: psutil.Process) -> int:
    processes = [server, *server.children(recursive=True)]
    return int(sum(process.memory_info().rss for process in processes) // MB)


@contextmanager
def peak_memory(server: psutil.Process) -> Iterator[Peak]:
    peak, over = Peak(), threading.Event()

    def sample() -> None:
        while not over.wait(SAMPLE_SECONDS):
            peak.megabytes = max(peak.megabytes, megabytes(server))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield peak
    finally:
        over.set()
        sampler.join()
