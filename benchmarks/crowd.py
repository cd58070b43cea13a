"""One server under many users, and its memory over many uploads.

The crowd speaks Streamlit's protocol directly: that many browsers would take the server's cores.
"""

import asyncio
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from core.families import logistic, ridge
from core.limits import MB
from tests.browsing import Visitor, chromium, serve
from ui.state.examples import EXAMPLES

from .pages import large_table
from .timing import Row, duration

SECONDS, UPLOADS = 120, 200
SPLIT = {"valid_share": range(10, 61), "seed": range(100)}
SETTINGS: dict[str, dict[str, Any]] = {
    "regression_metrics": {"degree": range(16), **SPLIT},
    "confusion_matrix": {"threshold": np.arange(101) / 100, "beta": [0.5, 1, 2], **SPLIT},
    "cross_validation": {"folds": range(2, 21), "scheme": ["shuffled", "ordered", "stratified"]},
    "polynomial_degree": {"degree": range(16), "metric": ["mse", "rmse", "mae"]},
    "ridge": {"alpha": ridge.FAMILY.setting.grid, "ridge_degree": range(1, 16)},
    "logistic": {"C": logistic.FAMILY.setting.grid, "logistic_degree": range(1, 11)},
}
TABLES = [key for key, example in EXAMPLES.items() if example.load]


async def rerun(socket: Any, page: str, link: dict[str, Any]) -> float:
    message, start = BackMsg(), time.perf_counter()
    message.rerun_script.page_name, message.rerun_script.query_string = page, urlencode(link)
    message.rerun_script.is_history_navigation = True  # so that an earlier link is followed too
    await socket.send(message.SerializeToString())
    shown = set()
    async for data in socket:
        reply = ForwardMsg.FromString(data)
        shown.add(reply.delta.new_element.WhichOneof("type"))
        if reply.HasField("script_finished") and not reply.script_finished:
            break
    if "exception" in shown or "bidi_component" not in shown:
        raise RuntimeError(f"{page}?{urlencode(link)} drew no chart.")
    return time.perf_counter() - start


async def user(url: str, seed: int, until: float) -> list[float]:
    """Changes something every 5 to 10 s: the page (20%), the table (10%) or a setting."""
    rng, waits = random.Random(seed), []
    page, link = rng.choice(list(SETTINGS)), {"example": rng.choice(TABLES)}
    await asyncio.sleep(rng.uniform(0, 10))
    async with connect(f"ws{url[4:]}/_stcore/stream", max_size=None, proxy=None) as socket:
        while time.monotonic() < until:
            waits.append(await rerun(socket, page, link))
            await asyncio.sleep(rng.uniform(5, 10))
            if (draw := rng.random()) < 0.2:
                page = rng.choice(list(SETTINGS))
            elif draw < 0.3:
                link = {"example": rng.choice(TABLES)}
            else:
                key, values = rng.choice(list(SETTINGS[page].items()))
                link[key] = rng.choice(list(values))
    return waits


def crowd(url: str, server: psutil.Process, users: int, seconds: float = SECONDS) -> str:
    async def together() -> tuple[list[float], int]:
        until, peak = time.monotonic() + seconds, 0
        everyone = asyncio.gather(*(user(url, seed, until) for seed in range(users)))
        while not everyone.done():
            peak = max(peak, server.memory_info().rss)
            await asyncio.sleep(0.05)
        return [wait for waits in everyone.result() for wait in waits], peak

    waits, peak = asyncio.run(together())
    half, most = map(duration, np.quantile(waits, [0.5, 0.95]))
    return f"{len(waits):,} reruns, no error: median {half}, 95% within {most}; {peak // MB} MB"


def rows() -> Iterator[Row]:
    for users, goal in ((30, "95% within 1 s; 690 MB"), (100, "")):
        with serve() as (url, process):
            crowd(url, psutil.Process(process.pid), 1, 10)  # the first user waits for the imports
            yield f"{users} users", crowd(url, psutil.Process(process.pid), users), goal

    with chromium() as browser, serve() as (url, process), ThreadPoolExecutor(1) as pool:
        analyst = Visitor(browser, f"{url}/data").upload("large.csv", large_table())
        others = pool.submit(crowd, url, psutil.Process(process.pid), 10, 30)
        analyst.go("verdict")
        yield "10 users, beside a verdict on 100,000 rows", others.result(), ""

    with chromium() as browser, serve() as (url, process):
        visitor, used = Visitor(browser, f"{url}/ridge"), []
        for count in range(1, UPLOADS + 1):
            visitor.upload(f"{count}.csv", large_table(10_000 + count))
            visitor.choose("metric", "MAE")
            if count % (UPLOADS // 4) == 0:
                used.append(f"{psutil.Process(process.pid).memory_info().rss // MB}")
        what = f"Memory after each quarter of {UPLOADS} uploads, with a change of setting for each"
        yield what, f"{', '.join(used)} MB", "levels off"
