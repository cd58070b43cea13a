"""One computation in a thread of its own, which can be stopped from outside."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field

from core.families import Cost

AGAIN_SECONDS = 0.1  # a library may swallow the exception, so it is raised until the work ends
UNSAFE_TO_STOP = ("importlib", "logging", "threadpoolctl")  # all users share their state

_current: ContextVar["Job | None"] = ContextVar("job", default=None)


class Stopped(BaseException):
    """Raised in a job's thread between two steps, as Ctrl-C raises KeyboardInterrupt."""


@dataclass(eq=False)
class Job:
    key: Hashable  # jobs with equal keys give equal results
    compute: Callable[[], object]
    cost: Cost
    ticket: float  # the lowest is served first
    holding: float = 0  # the bytes that its user's tables take meanwhile

    started: float | None = None
    progress: object = None  # whatever the computation last reported
    result: object = None
    error: BaseException | None = None
    done: threading.Event = field(default_factory=threading.Event)

    _is_stopped: bool = False
    _thread_id: int | None = None  # only while it computes
    _gate: threading.Lock = field(default_factory=threading.Lock)

    def run(self) -> None:
        """Compute, in the calling thread."""
        _current.set(self)
        try:
            try:
                self._allow_stopping()
                self.result = self.compute()
            finally:
                self._forbid_stopping()
        except Stopped:
            self._forbid_stopping()
            self.error = Stopped()  # without the traceback, which holds the work's arrays
        except BaseException as fault:
            self.error = fault
        self.done.set()

    def stop(self) -> None:
        with self._gate:
            self._is_stopped = True
            if self._thread_id is None:
                return
            if _is_safe_to_stop(self._thread_id):
                _raise_in(self._thread_id, ctypes.py_object(Stopped))
        threading.Timer(AGAIN_SECONDS, self.stop).start()

    @property
    def seconds(self) -> float:
        return 0.0 if self.started is None else time.monotonic() - self.started

    def _allow_stopping(self) -> None:
        with self._gate:
            if self._is_stopped:
                raise Stopped
            self._thread_id = threading.get_ident()

    def _forbid_stopping(self) -> None:
        with self._gate:
            self._thread_id = None
            _raise_in(threading.get_ident(), None)  # withdraws one that is still on its way


def current() -> Job | None:
    """The job that this thread computes, if it is a job's."""
    return _current.get()


def report(progress: object) -> None:
    """Tell whoever waits for this thread's job how far it is."""
    if job := current():
        job.progress = progress


def _is_safe_to_stop(thread_id: int) -> bool:
    frames = [frame for frame, _line in traceback.walk_stack(sys._current_frames()[thread_id])]
    # A thread that is starting may still bear its parent's id. It would take the exception and
    # die, and the parent would wait for it for good.
    if any(frame.f_code is threading.Thread.start.__code__ for frame in frames):
        return False
    modules = (frame.f_globals.get("__name__", "") for frame in frames)
    return not any(module.startswith(UNSAFE_TO_STOP) for module in modules)


def _raise_in(thread_id: int, exception: object) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), exception)
