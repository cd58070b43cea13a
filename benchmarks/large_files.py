"""One file at the limits of the smallest host, through every page, tab and download."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

from ui import navigation

from . import uploads
from .peak_memory import peak_memory
from .protocol import SMALLEST_HOST_MB, User, arriving, smallest_host
from .timing import Row, duration

FILES = {
    "180,000 x 21": lambda: uploads.table(180_000, 21),
    "1.3 million x 3": lambda: uploads.table(1_300_000, 3, decimals=3),
    "1,850 x 2,000": lambda: uploads.table(1_850, 2_000),
    "200,000 rows of 50 classes": lambda: uploads.table(200_000, 6, classes=50),
}
SERVERS_AT_ONCE = 2


async def tour(user: User) -> AsyncIterator[str]:
    """Yield the name of each tab, once it and its downloads are done."""
    for page in navigation.pages():
        await user.open(page)
        for tab in user.tabs or [""]:
            if tab:
                await user.open(page, {"tab": tab})
            for button in user.shown("download_button"):
                if "so_far" not in button.id:  # those were on the page only while it waited
                    await user.download(button)
            yield f"{page}: {tab}" if tab else page


async def _measure(name: str) -> Row:
    with smallest_host() as (url, server), peak_memory(server) as peak:
        async with arriving(url) as user:
            await user.open("data")
            await user.upload(FILES[name]())
            start, peaks, refused = time.perf_counter(), {}, []
            async for place in tour(user):
                peaks[place] = peak.megabytes
                peak.megabytes = 0
                if user.errors:
                    refused.append(place)
    worst, taken = max(peaks, key=peaks.__getitem__), duration(time.perf_counter() - start)
    found = f"{peaks[worst]} MB, on {worst}; {len(peaks)} tabs in {taken}"
    return name, f"{found}; refused: {', '.join(refused) or 'none'}", f"{SMALLEST_HOST_MB} MB"


def rows() -> Iterator[Row]:
    with ThreadPoolExecutor(SERVERS_AT_ONCE) as pool:
        yield from pool.map(lambda name: asyncio.run(_measure(name)), FILES)
