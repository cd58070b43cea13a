"""A class whose members each upload a file, and all open Verdict at once, on the smallest host."""

import asyncio
import time
from collections.abc import Iterator

import numpy as np

from . import uploads
from .crowd import summary
from .peak_memory import peak_memory
from .protocol import SMALLEST_HOST_MB, arriving, smallest_host
from .timing import Row, duration

STUDENTS = 30
ROWS, COLUMNS = 13_000, 21
CLICK_SECONDS = 0.2  # from one student's click on Verdict to the next one's
ONLOOKER_PAGES = "regression_metrics", "confusion_matrix", "polynomial_degree", "ridge", "logistic"


async def _student(url: str, seat: int, ready: asyncio.Barrier, over: asyncio.Barrier) -> float:
    """Return when the verdict was whole. Everyone stays to the end, and so does their file."""
    file = await asyncio.to_thread(uploads.table, ROWS, COLUMNS, seed=seat)
    async with arriving(url) as user:
        await user.open("data")
        await user.upload(file)
        await user.open("data")
        await ready.wait()
        start = time.perf_counter()
        await asyncio.sleep(seat * CLICK_SECONDS)
        await user.open("verdict")
        taken = time.perf_counter() - start
        if user.errors or not user.shown("download_button"):
            raise RuntimeError(f"A student got no verdict: {user.errors}")
        await over.wait()
    return taken


async def _onlooker(url: str, ready: asyncio.Barrier, over: asyncio.Barrier) -> list[float]:
    """On an example, with a new seed each time, so that nothing comes from the cache."""
    waits: list[float] = []
    async with arriving(url) as user:
        await ready.wait()
        while over.n_waiting < STUDENTS:
            page = ONLOOKER_PAGES[len(waits) % len(ONLOOKER_PAGES)]
            waits.append(await user.open(page, {"example": "nba", "seed": len(waits)}))
            await asyncio.sleep(1)
        await over.wait()
    return waits


async def _lesson(url: str) -> tuple[list[float], list[float]]:
    ready, over = asyncio.Barrier(STUDENTS + 1), asyncio.Barrier(STUDENTS + 1)
    students = asyncio.gather(*(_student(url, seat, ready, over) for seat in range(STUDENTS)))
    return await asyncio.gather(students, _onlooker(url, ready, over))


def rows() -> Iterator[Row]:
    with smallest_host() as (url, server), peak_memory(server) as peak:
        verdicts, waits = asyncio.run(_lesson(url))
    what = f"{STUDENTS} users upload {ROWS:,} x {COLUMNS} each, and open Verdict: peak memory"
    yield what, f"{peak.megabytes} MB", f"{SMALLEST_HOST_MB} MB"
    times = ", ".join(map(duration, np.quantile(verdicts, [0, 0.5, 1])))
    yield "The first, the middle and the last verdict", times, ""
    shift = np.abs(np.argsort(verdicts) - np.arange(STUDENTS)).max()
    yield "Most places between a user's click and their result", str(shift), "in order"
    yield "A user on an example meanwhile", summary(waits), "95% within 1 s"
