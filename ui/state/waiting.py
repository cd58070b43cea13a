"""A page's wait for a job: its place in the queue, its progress, and Cancel."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.families import Cost
from core.selection.search import Progress
from core.text import _

from ..host import holdings, jobs, memory
from ..host.holdings import Hand, Held
from ..host.jobs import Job, Stopped
from ..host.work_queue import QUEUE, is_light
from . import session
from .language import translated

POLL_SECONDS = 0.1
UNNOTICED_SECONDS = 0.5
RETURN_SECONDS = 0.4  # in which a run that a click interrupted is followed by the next
OWN_SHARE = 0.9  # of the room that a user would have alone: others' pages hold a little

Watch: TypeAlias = Callable[[Progress], object]


class Cancelled(Exception):
    """The user cancelled work that the page needs. The status card says so."""


class NoRoom(Exception):
    """Waiting users hold the memory that each of them needs, and this one came last."""


@dataclass(eq=False)
class User:
    hand: Hand = field(default_factory=Hand)  # what the page on their screen uses
    runs: int = 0
    cancelled: int | None = None  # the hash of a job's key


@dataclass
class Run:
    user: User
    card: DeltaGenerator
    ticket: float = field(default_factory=time.monotonic)  # all its steps keep one place
    cancel_buttons: int = 0
    is_cancelled: bool = False


_run: ContextVar[Run] = ContextVar("run")


@contextmanager
def page_run() -> Iterator[None]:
    """Work outlives the run that asked for it only if the next run asks for it too."""
    user = session.kept(User)
    user.runs += 1
    number = user.runs
    user.hand.clear()

    def leave_unless_back() -> None:
        if user.runs == number:
            QUEUE.leave(user)

    run = Run(user, st.container(key="status").empty())
    token = _run.set(run)
    try:
        yield
        if run.is_cancelled:
            _offer_restart(run.card)
    finally:
        _run.reset(token)
        if QUEUE.has(user):
            threading.Timer(RETURN_SECONDS, leave_unless_back).start()


def use(item: Held) -> None:
    """Count it as in use, until this user's next run."""
    this_run().user.hand.hold(id(item), item)


def result(
    key: Hashable, compute: Callable[[], object], cost: Cost, doing: str, watch: Watch | None = None
) -> Held:
    """`compute` runs outside the session, once for all who ask with this key at the same time."""
    run = this_run()
    if run.user.cancelled == hash(key):
        QUEUE.leave(run.user)
        run.is_cancelled = True
        raise Cancelled
    holding = holdings.total(run.user.hand.items)
    cost = within_reach(cost, holding)
    wanted = Job(key, lambda: Held(compute(), cost.seconds), cost, run.ticket, holding)
    job = QUEUE.ask(run.user, wanted)
    card, asked = _Card(run, hash(key), doing), time.monotonic()
    while not job.done.wait(POLL_SECONDS):
        session.current()  # where Streamlit ends a run that is no longer wanted
        job = QUEUE.ask(run.user, wanted)
        if QUEUE.must_give_way(job, memory.spare()):
            QUEUE.leave(run.user)
            raise NoRoom
        if time.monotonic() - asked > UNNOTICED_SECONDS:
            card.show(job)
            if watch and isinstance(job.progress, Progress):
                watch(job.progress)
    card.remove()
    session.current()  # an outdated run must leave the result for the next one
    QUEUE.leave(run.user)
    if isinstance(job.error, Stopped):  # by an outdated run of this page, as it ended
        return result(key, compute, cost, doing, watch)
    if job.error:
        raise job.error
    assert isinstance(job.result, Held)
    use(job.result)
    return job.result


def within_reach(cost: Cost, holding: float) -> Cost:
    """The limits keep work within what one user can have, so a higher estimate means: alone."""
    alone = memory.spare() - holding
    return replace(cost, bytes=min(cost.bytes, OWN_SHARE * alone))


def this_run() -> Run:
    assert not jobs.current(), "A job cannot wait for another: get that result first."
    return _run.get(None) or Run(session.kept(User), st.empty())  # a callback runs before the page


@dataclass
class _Card:
    run: Run
    job_hash: int
    doing: str
    bar: DeltaGenerator | None = None
    shown: tuple[int, str] | None = None

    def show(self, job: Job) -> None:
        if self.bar is None:
            self.run.cancel_buttons += 1
            with self.run.card.container(horizontal=True, vertical_alignment="center"):
                self.bar = st.empty()
                key = f"cancel_{self.run.cancel_buttons}"
                st.button(translated(_("Cancel")), key=key, on_click=_cancel, args=(self.job_hash,))
        share, text = _status(job, self.doing)
        if (status := (round(100 * share), translated(text))) != self.shown:
            self.shown = status
            self.bar.progress(*status)

    def remove(self) -> None:
        if self.bar is not None:
            self.run.card.empty()


def _status(job: Job, doing: str) -> tuple[float, str]:
    if QUEUE.lacks_memory(job):
        return 0, _("Other users' tables fill the server. Yours starts as soon as there is room.")
    if job.started is None and is_light(job):
        return 0, _(
            "Waiting for your turn: number {place} of the short jobs", place=QUEUE.place(job)
        )
    if job.started is None:
        return 0, _("Waiting for your turn: number {place} in the queue", place=QUEUE.place(job))
    share = 1 - math.exp(-job.seconds / max(job.cost.seconds, 1))  # the estimate may be short
    if isinstance(job.progress, Progress):
        share, doing = job.progress.share, job.progress.fitting or doing
    # Translators: what is being computed, and for how many seconds it has run.
    return share, _("{doing} · {seconds} s", doing=doing, seconds=int(job.seconds))


def _offer_restart(card: DeltaGenerator) -> None:
    with card.container(horizontal=True, vertical_alignment="center"):
        st.markdown(translated(_("Cancelled. Change a setting, or start again.")))
        st.button(translated(_("Start again")), key="restart", on_click=_cancel, args=(None,))


def _cancel(job_hash: int | None) -> None:
    session.kept(User).cancelled = job_hash
