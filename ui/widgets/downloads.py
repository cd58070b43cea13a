"""The download button. Its file is built on a click, outside the session, by a job in the queue."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.families import Cost

from ..host import holdings, internals
from ..host.holdings import Held
from ..host.jobs import Job
from ..host.work_queue import QUEUE
from ..state import waiting


def button(label: str, build: Callable[[], bytes], name: str, cost: Cost, **look: Any) -> None:
    """`label` is Markdown, in the session's language."""
    run, session = waiting.this_run(), internals.app_session()
    hand, ticket = run.user.hand, run.ticket  # the page has had its turn, and keeps its place

    def queued() -> bytes:
        click = object()
        job = Job(click, build, waiting.within_reach(cost, holdings.total(hand.items)), ticket)
        try:
            while not QUEUE.ask(click, job).done.wait(waiting.POLL_SECONDS):
                if session and not internals.is_connected(session):
                    return b""
        finally:
            QUEUE.leave(click)
        if job.error:
            raise job.error
        assert isinstance(job.result, bytes)
        hand.hold(name, Held(job.result))  # Streamlit keeps it for the browser to fetch
        return job.result

    st.download_button(label, queued, name, on_click="ignore", **look)
