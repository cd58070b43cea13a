"""The most memory that a server, with any processes that it starts, has in use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from core.limits import MB

SAMPLE_SECONDS = 0.01
SAMPLES_PER_LISTING = 100  # listing the processes takes a millisecond from the server's cores


@dataclass
class Peak:
    megabytes: int = 0


def _megabytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total // MB


@contextmanager
def peak_memory(server: psutil.Process) -> Iterator[Peak]:
    peak, over = Peak(), threading.Event()

    def sample() -> None:
        while not over.is_set():
            processes = [server, *server.children(recursive=True)]
            for _ in range(SAMPLES_PER_LISTING):
                peak.megabytes = max(peak.megabytes, _megabytes(processes))
                over.wait(SAMPLE_SECONDS)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield peak
    finally:
        over.set()
        sampler.join()
