"""Frees a user's upload once they have left.

Streamlit holds a session for a while, in case its connection comes back. After that it drops the
session only when another user leaves, so on a quiet server an upload would stay for good.
"""

import gc
import threading
import time

import streamlit as st

from .internals import AppSession, app_session, is_connected


def free_afterwards() -> None:
    session = app_session()
    if session and "_watched" not in st.session_state:
        st.session_state["_watched"] = True
        threading.Thread(target=_watch, args=(session,), daemon=True).start()


def _watch(session: AppSession) -> None:
    grace = st.get_option("server.disconnectedSessionTTL")
    away = 0  # seconds
    while away <= grace + 1:
        time.sleep(1)
        away = 0 if is_connected(session) else away + 1
    session.shutdown()
    session.session_state.clear()
    gc.collect()
