"""Frees a user's upload once they have left.

Streamlit holds a session for a while, in case its connection comes back. After that it drops the
session only when another user leaves, so on a quiet server an upload would stay for good.
"""

import gc
import threading
import time

import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx


def free_afterwards() -> None:
    context = get_script_run_ctx()
    session = context and runtime.get_instance().get_app_session(context.session_id)
    if isinstance(session, AppSession) and "_watched" not in st.session_state:
        st.session_state["_watched"] = True
        threading.Thread(target=_watch, args=(session,), daemon=True).start()


def _watch(session: AppSession) -> None:
    grace, away = st.get_option("server.disconnectedSessionTTL"), 0
    while away <= grace + 1:
        time.sleep(1)
        away = 0 if runtime.get_instance().is_active_session(session.id) else away + 1
    session.shutdown()
    session.session_state.clear()
    gc.collect()
