"""Heavy work takes turns, first come, first served. Light work never waits for it."""

import threading
import time
from collections.abc import Callable, Hashable

from core.limits import MB

from . import holdings, machine
from .jobs import Job

INSTANT_SECONDS = 0.25  # light work as short as this starts at once
LIGHT_SECONDS = 5.0
LIGHT_BYTES = 20 * MB
COURTESY = 10  # light work lets shorter work pass, for at most this many times its own length
HANDOVER_SECONDS = 0.2  # for which a core waits for the next step of the page that it served


def is_light(job: Job) -> bool:
    return job.cost.seconds <= LIGHT_SECONDS and job.cost.bytes <= LIGHT_BYTES


def _is_instant(job: Job) -> bool:
    return is_light(job) and job.cost.seconds <= INSTANT_SECONDS


def _turn(job: Job) -> float:
    return job.ticket + COURTESY * job.cost.seconds if is_light(job) else job.ticket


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
            if job.started is not None:
                return job
            if _is_instant(job):
                self._start(job)
            elif is_light(job):
                self._admit_light()
            else:
                self._admit_heavy()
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
            return 1 + sum(_turn(other) < _turn(job) for other in self._line(light=is_light(job)))

    def lacks_memory(self, job: Job) -> bool:
        """Whether it waits for other users' tables to go, and not for its turn."""
        return job in self._short_of_memory

    def must_give_way(self, job: Job, spare: float) -> bool:
        """Whether it came last, of jobs that would lack memory even if all other users left."""
        with self._lock:
            stuck = self._short_of_memory
            left = spare - sum(other.holding for other in stuck)
            holders = [other for other in stuck if other.holding]
            if not holders or any(other.cost.bytes <= left for other in stuck):
                return False
            return job is max(holders, key=_turn)

    def is_short_of_memory(self) -> bool:
        return bool(self._short_of_memory)

    def _line(self, *, light: bool) -> list[Job]:
        waiting = {job for job in self._wanted.values() if job.started is None}
        return sorted((job for job in waiting if is_light(job) == light), key=_turn)

    def _admit_light(self) -> None:
        """One at a time: on small tables a fit is mostly Python, which runs on one core anyway."""
        is_taken = any(is_light(job) and not _is_instant(job) for job in self._running)
        if not is_taken and (line := self._line(light=True)):
            self._start(line[0])

    def _admit_heavy(self) -> None:
        room = None
        for job in self._line(light=False):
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
        is_large = job.cost.bytes > LIGHT_BYTES  # enough to be worth halting everyone for
        if is_large:
            machine.collect_garbage()  # what was dropped to make room for it
        job.run()
        if is_large:
            machine.collect_garbage()
        if not is_light(job):
            time.sleep(HANDOVER_SECONDS)
        with self._lock:
            self._running.remove(job)
            self._admit_light()
            self._admit_heavy()


def _hands_over(finished: Job, job: Job) -> bool:
    return finished.done.is_set() and finished.ticket >= job.ticket


QUEUE = WorkQueue(machine.cores(), holdings.room, holdings.make_room)
