"""What the benchmarks share."""

import time
from collections.abc import Callable
from typing import TypeAlias

Row: TypeAlias = tuple[str, str, str]  # what, measured, goal


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def cpu_seconds(job: Callable[[], object]) -> float:
    """Unlike the clock, this does not count the time that other programs take."""
    start = time.process_time()
    job()
    return time.process_time() - start


def fastest(
    job: Callable[[], object],
    timer: Callable[[Callable[[], object]], float] = seconds,
    patience: float = 2,
) -> float:
    """The best of up to seven runs, in seconds. No run starts after `patience` seconds."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < patience:
        times.append(timer(job))
    return min(times)


def duration(taken: float) -> str:
    if taken < 0.01:
        return f"{taken * 1000:.1f} ms"
    return f"{taken * 1000:.0f} ms" if taken < 1 else f"{taken:.1f} s"
