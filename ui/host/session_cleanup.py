"""Frees users' files once they have left, and downloads once they have been fetched.

Streamlit holds a session for a while, in case its connection comes back. After that it drops the
session only when another user leaves, so on a quiet server an upload would stay for good.
"""

import threading
import time

import streamlit as st

from . import internals, machine
from .internals import AppSession
from .work_queue import QUEUE

HURRIED_SECONDS = 10  # for a connection to come back, while other users wait for memory
DOWNLOAD_SECONDS = 30  # a download lasts between one and two of these

_last_seen: dict[AppSession, float] = {}
_with_files: set[AppSession] = set()
_watching = threading.Lock()  # taken for good, by the first of those who reach a cold server


def free_afterwards() -> None:
    if session := internals.app_session():
        _last_seen[session] = time.monotonic()
        if _watching.acquire(blocking=False):
            threading.Thread(target=_watch, daemon=True).start()


def note_file() -> None:
    """Only such a session is worth a collection, which halts a crowded server for a second."""
    if session := internals.app_session():
        _with_files.add(session)


def _watch() -> None:
    while True:
        for _second in range(DOWNLOAD_SECONDS):
            time.sleep(1)
            if _end_abandoned_sessions() or QUEUE.is_short_of_memory():
                machine.collect_garbage()
            else:
                machine.return_freed_memory()
        internals.age_downloads()


def _end_abandoned_sessions() -> bool:
    """Return whether any of them had a file."""
    grace, now = st.get_option("server.disconnectedSessionTTL"), time.monotonic()
    if QUEUE.is_short_of_memory():
        grace = min(grace, HURRIED_SECONDS)
    had_file = False
    for session, seen in list(_last_seen.items()):
        if internals.is_connected(session):
            _last_seen[session] = now
        elif now - seen > grace:
            internals.end(session)
            del _last_seen[session]
            had_file |= session in _with_files
            _with_files.discard(session)
    return had_file
