"""From starting a server to the first chart in a browser, as when a sleeping app is woken."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from tests.browsing import chromium, serve

from .timing import Row, duration

PAGES = "", "ridge"
STARTS = 5


def _start(browser: Any, page: str) -> tuple[float, float]:
    """The seconds until the server answers, and until the chart is drawn."""
    tab, start = browser.new_page(), time.perf_counter()
    with serve() as (url, _):
        answers = time.perf_counter() - start
        tab.goto(f"{url}/{page}", wait_until="commit")
        tab.wait_for_selector(".fw-view[data-frame] .main-svg", timeout=120_000)
        drawn = time.perf_counter() - start
    tab.close()
    return answers, drawn


def rows() -> Iterator[Row]:
    with chromium() as browser:
        for page in PAGES:
            starts = [_start(browser, page) for _ in range(STARTS)]
            answers, drawn = (duration(median(times)) for times in zip(*starts, strict=True))
            yield (
                f"Cold server to first chart, /{page}",
                f"{drawn} (it answers after {answers})",
                "",
            )
