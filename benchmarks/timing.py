"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterable
from typing import TypeAlias

Row: TypeAlias = tuple[str, str, str]  # what, measured, goal


def fastest(job: Callable[[], object]) -> float:
    """The best of up to seven runs, in seconds. Slow jobs run fewer times."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 2:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def print_rows(rows: Iterable[Row]) -> None:
    print("| What | Measured | Goal |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
