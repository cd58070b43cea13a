"""What the benchmarks share."""

import time
from collections.abc import Callable
from typing import TypeAlias

Row: TypeAlias = tuple[str, str, str]  # what, measured, goal


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def fastest(job: Callable[[], object]) -> float:
    """The best of up to seven runs, in seconds. Slow jobs run fewer times."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 2:
        times.append(seconds(job))
    return min(times)


def duration(taken: float) -> str:
    return f"{taken * 1000:.0f} ms" if taken < 1 else f"{taken:.1f} s"
