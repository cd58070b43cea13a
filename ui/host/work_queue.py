"""Heavy work takes turns, first come, first served. Light work starts at once."""

import threading
import time
from collections.abc import Callable, Hashable

from core.limits import MB

from . import holdings, machine
from .jobs import Job

LIGHT_SECONDS = 2.0
LIGHT_BYTES = 20 * MB
HANDOVER_SECONDS = 0.2  # for which a core waits for the next step of the page that it served


def is_light(job: Job) -> bool:
    return job.cost.seconds <= LIGHT_SECONDS and job.cost.bytes <= LIGHT_BYTES


class WorkQueue:
    """Each user wants one job at a time. A job that nobody wants is stopped."""

    def __init__(
        self, cores: int, room: Callable[[], float], make_room: Callable[[float], object]
    ) -> None:
        """`room` gives the bytes that work may use, and `make_room` frees that many."""
        self._cores, self._room, self._make_room = cores, room, make_room
        self._lock = threading.RLock()
        self._wanted: dict[Hashable, Job] = {}  # by user
        self._running: set[Job] = set()
        self._short_of_memory: set[Job] = set()

    def ask(self, user: Hashable, job: Job) -> Job:
        """Return the job that will give the result: an earlier one with its key, if any."""
        with self._lock:
            job = next((other for other in self._wanted.values() if other.key == job.key), job)
            if self._wanted.get(user) is not job:
                self.leave(user)
                self._wanted[user] = job
            if job.started is None and is_light(job):
                self._start(job)
            elif job.started is None:
                self._admit()
            return job

    def leave(self, user: Hashable) -> None:
        with self._lock:
            job = self._wanted.pop(user, None)
            if job and job not in self._wanted.values():
                self._short_of_memory.discard(job)
                job.stop()

    def has(self, user: Hashable) -> bool:
        return user in self._wanted

    def place(self, job: Job) -> int:
        """1 is next."""
        with self._lock:
            return 1 + sum(other.ticket < job.ticket for other in self._line())

    def lacks_memory(self, job: Job) -> bool:
        """Whether it waits for other users' tables to go, and not for its turn."""
        return job in self._short_of_memory

    def is_short_of_memory(self) -> bool:
        return bool(self._short_of_memory)

    def _line(self) -> list[Job]:
        waiting = {job for job in self._wanted.values() if job.started is None}
        return sorted(waiting, key=lambda job: job.ticket)

    def _admit(self) -> None:
        room = None
        for job in self._line():
            ahead = [other for other in self._running if not _hands_over(other, job)]
            if sum(not is_light(other) for other in ahead) >= self._cores:
                return
            room = self._room() if room is None else room
            if job.cost.bytes > room:  # no turn would help it, so it holds nobody up
                self._short_of_memory.add(job)
                continue
            self._short_of_memory.discard(job)
            needed = job.cost.bytes + holdings.LEEWAY * sum(other.cost.bytes for other in ahead)
            if needed > room:
                return
            self._make_room(needed)
            self._start(job)

    def _start(self, job: Job) -> None:
        job.started = time.monotonic()
        self._running.add(job)
        threading.Thread(target=self._serve, args=(job,), daemon=True).start()

    def _serve(self, job: Job) -> None:
        if not is_light(job):
            machine.collect_garbage()  # what was dropped to make room for it
        job.run()
        if not is_light(job):
            machine.collect_garbage()
            time.sleep(HANDOVER_SECONDS)
        with self._lock:
            self._running.remove(job)
            self._admit()


def _hands_over(finished: Job, job: Job) -> bool:
    return finished.done.is_set() and finished.ticket >= job.ticket


QUEUE = WorkQueue(machine.cores(), holdings.room, holdings.make_room)
