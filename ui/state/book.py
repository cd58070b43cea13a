"""The book's own table: the only network request that the app makes, and only when asked."""

import hashlib
import os
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

from core import InputError
from core.text import _

URL = (
    "https://raw.githubusercontent.com/yaojenkuo/ml-newbies/"
    "e4986849b39f2b22af50d608cedb74061380a876/player_stats.csv"
)
SHA256 = "8734a441c8e3206bd19d94d84e5e0a0ba8be81ec43203aae2ea3856d7b051a2b"
SECONDS = 10.0
MAX_BYTES = 1_000_000


def download() -> bytes:
    data = b""
    deadline = time.monotonic() + SECONDS
    try:
        with urlopen(os.environ.get("FOLDWISE_BOOK_URL") or URL, timeout=SECONDS) as response:
            while len(data) < MAX_BYTES and (piece := response.read1(MAX_BYTES)):
                data += piece
                if time.monotonic() > deadline:
                    raise TimeoutError
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError):
            error.close()  # it holds the connection
        raise InputError(_failure(getattr(error, "reason", error))) from error
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise InputError(
            _(
                "The download is not the book's table: its checksum is wrong. "
                "Try again later, or upload player_stats.csv yourself."
            )
        )
    return data


def _failure(cause: object) -> str:
    if isinstance(cause, TimeoutError):
        return _(
            "The book's table could not be downloaded: the server took too long. "
            "Check the connection, and retry."
        )
    return _(
        "The book's table could not be downloaded: {cause}. Check the connection, and retry.",
        cause=str(cause),
    )
