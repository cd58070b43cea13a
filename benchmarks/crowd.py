"""Many users on the examples, over every page."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from core.families import FAMILIES, Family
from ui.state.examples import EXAMPLES

from .peak_memory import peak_memory
from .protocol import SMALLEST_HOST_MB, arriving, smallest_host
from .timing import Row, duration

USERS, SECONDS = 100, 150
PAUSE_SECONDS = 5, 10
SPLIT = {"valid_share": range(10, 61), "seed": range(100)}
TABLES = [key for key, example in EXAMPLES.items() if example.load]


def _sliders(family: Family) -> dict[str, Any]:
    degree = {f"{family.name}_degree": range(1, 11)} if family.has_degree else {}
    return {family.setting.key: family.setting.grid, "metric": ["mse", "rmse", "mae"], **degree}


SETTINGS: dict[str, dict[str, Any]] = {  # by page, the link keys that its users change
    "start": {"degree": range(16)},
    "data": {"test_share": [0, 20]},
    "regression_metrics": {"degree": range(16), **SPLIT},
    "confusion_matrix": {"threshold": np.arange(101) / 100, "beta": [0.5, 1, 2], **SPLIT},
    "predictions": {"threshold": np.arange(101) / 100},
    "cross_validation": {"folds": range(2, 21), "scheme": ["shuffled", "ordered", "stratified"]},
    "sources_of_error": {"split_seed": range(100)},
    **{family.name: _sliders(family) for family in FAMILIES.values() if family.lesson},
    "gradient_descent": {"step": range(100), "rate": [0.01, 0.1, 0.3]},
    "verdict": {"task": ["number", "class"]},
    "explain": {"task": ["number", "class"]},
    "predict": {"coverage": [80, 90]},
}


async def browse(url: str, seed: int, goes_on: Callable[[], bool]) -> list[float]:
    """Change the page (20%), the table (10%) or a setting, again and again. Return the waits."""
    draws, waits = random.Random(seed), []
    page, link = draws.choice(list(SETTINGS)), {"example": draws.choice(TABLES)}
    await asyncio.sleep(draws.uniform(0, max(PAUSE_SECONDS)))
    async with arriving(url) as user:
        while goes_on():
            waits.append(await user.open(page, link))
            if not user.shown("bidi_component") and not user.errors:
                raise RuntimeError(f"{page} {link} drew no chart.")
            await asyncio.sleep(draws.uniform(*PAUSE_SECONDS))
            if (draw := draws.random()) < 0.2:
                page = draws.choice(list(SETTINGS))
            elif draw < 0.3:
                link = {"example": draws.choice(TABLES)}
            else:
                key, values = draws.choice(list(SETTINGS[page].items()))
                link[key] = draws.choice(list(values))
    return waits


def summary(waits: Sequence[float]) -> str:
    median, most = map(duration, np.quantile(waits, [0.5, 0.95]))
    quick = np.mean(np.array(waits) <= 1)
    return f"{len(waits):,} reruns: {quick:.0%} within 1 s; median {median}, 95% within {most}"


async def _crowd(url: str) -> list[float]:
    async with arriving(url) as first:  # who waits for the imports
        await first.open("start")
    until = time.monotonic() + SECONDS
    users = (browse(url, seed, lambda: time.monotonic() < until) for seed in range(USERS))
    return [wait for waits in await asyncio.gather(*users) for wait in waits]


def rows() -> Iterator[Row]:
    with smallest_host() as (url, server), peak_memory(server) as peak:
        waits = asyncio.run(_crowd(url))
    yield f"{USERS} users on the examples, from empty caches", summary(waits), "95% within 1 s"
    yield "Their peak memory", f"{peak.megabytes} MB", f"{SMALLEST_HOST_MB} MB"
