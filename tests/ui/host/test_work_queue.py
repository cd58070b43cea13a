"""Jobs here end when the test lets them, so nothing depends on how fast the machine is."""

import threading
import time
import weakref

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from core.families import Cost
from core.limits import MB
from ui.host.jobs import Job, Stopped
from ui.host.work_queue import WorkQueue

PATIENCE = 30


class Host:
    def __init__(self, cores, megabytes=1_000):
        self.room, self.freed, self.jobs, self.gates = megabytes * MB, [], {}, {}
        self.queue = WorkQueue(cores, lambda: self.room, self.freed.append)
        self.computed = []

    def ask(self, user, key=None, megabytes=100, seconds=10, ticket=None, holding=0):
        key = key or user
        gate = self.gates.setdefault(key, threading.Event())

        def compute():
            self.computed.append(key)
            while not gate.wait(0.005):
                pass
            return key.upper()

        ticket = len(self.jobs) if ticket is None else ticket
        job = Job(key, compute, Cost(seconds, megabytes * MB), ticket, holding * MB)
        self.jobs[key] = self.queue.ask(user, job)
        return self.jobs[key]

    def finish(self, key):
        self.gates[key].set()
        assert self.jobs[key].done.wait(PATIENCE)

    @property
    def running(self):
        return "".join(k for k, job in self.jobs.items() if job.started and not job.done.is_set())

    def comes_to_run(self, keys):
        deadline = time.monotonic() + PATIENCE
        while self.running != keys and time.monotonic() < deadline:
            time.sleep(0.005)
        return self.running == keys


@pytest.fixture
def host():
    made = []

    def make(**size):
        made.append(Host(**size))
        return made[-1]

    yield make
    for gate in (gate for each in made for gate in each.gates.values()):
        gate.set()


def test_heavy_jobs_take_the_cores_in_the_order_they_came(host):
    host = host(cores=2)
    jobs = [host.ask(user) for user in "abcde"]
    assert host.running == "ab"
    assert [host.queue.place(job) for job in jobs[2:]] == [1, 2, 3]
    host.finish("b")
    assert host.comes_to_run("ac")
    assert [host.queue.place(job) for job in jobs[3:]] == [1, 2]
    assert jobs[1].result == "B"


def test_a_job_waits_for_memory_and_a_smaller_one_does_not_overtake_it(host):
    host = host(cores=4, megabytes=400)
    for user, megabytes in zip("abc", (150, 120, 50), strict=True):
        host.ask(user, megabytes=megabytes)
    assert host.running == "a"
    host.finish("a")
    assert host.comes_to_run("bc")
    assert host.freed == [150 * MB, 120 * MB, 290 * MB]


def test_light_work_starts_though_every_core_and_byte_is_taken(host):
    host = host(cores=1, megabytes=100)
    host.ask("a")
    host.ask("b")
    host.ask("c", megabytes=1, seconds=1)
    assert host.running == "ac"


def test_light_work_goes_one_at_a_time_and_holds_up_neither_instant_nor_heavy_work(host):
    host = host(cores=1)
    for user, seconds in zip("abc", (1, 1, 0.1), strict=True):
        host.ask(user, megabytes=1, seconds=seconds)
    host.ask("d")
    assert host.running == "acd"
    assert host.queue.place(host.jobs["b"]) == 1
    host.finish("a")
    assert host.comes_to_run("bcd")


def test_light_work_lets_shorter_work_pass_but_not_for_ever(host):
    host = host(cores=1)
    for user, seconds, ticket in zip("abcd", (1, 3, 0.5, 0.5), (0, 1, 2, 60), strict=True):
        host.ask(user, megabytes=1, seconds=seconds, ticket=ticket)
    assert [host.queue.place(host.jobs[user]) for user in "cbd"] == [1, 2, 3]
    for finished, following in ("ac", "cb", "bd"):
        host.finish(finished)
        assert host.comes_to_run(following)


def test_a_job_that_others_tables_leave_no_room_for_holds_nobody_up_and_starts_later(host):
    host = host(cores=2, megabytes=150)
    large = host.ask("a", megabytes=200)
    host.ask("b")
    assert host.running == "b"
    assert host.queue.lacks_memory(large)
    host.room = 400 * MB
    host.ask("a")
    assert host.running == "ab"
    assert not host.queue.is_short_of_memory()


def test_the_last_user_gives_way_only_if_those_who_wait_hold_what_they_all_need(host):
    host = host(cores=2, megabytes=10)
    jobs = [host.ask(user, megabytes=200, holding=50) for user in "abc"]
    jobs.append(host.ask("d", megabytes=200))

    def giving_way(spare):
        return [job.key for job in jobs if host.queue.must_give_way(job, spare * MB)]

    assert giving_way(350) == []
    assert giving_way(320) == ["c"]
    host.queue.leave("c")
    assert giving_way(320) == []


def test_the_next_step_of_a_page_keeps_its_place(host):
    host = host(cores=1)
    first = host.ask("a")
    host.ask("b")
    host.ask("c")
    host.finish("a")
    host.ask("a", key="d", ticket=first.ticket)
    assert host.queue.place(host.jobs["c"]) == 2


def test_users_who_want_the_same_share_one_job_until_the_last_leaves(host):
    host = host(cores=2)
    job = host.ask("a", key="x")
    assert host.ask("b", key="x") is job
    host.queue.leave("a")
    host.finish("x")
    assert (job.result, job.error) == ("X", None)
    assert host.ask("c", key="x") is job
    assert host.computed == ["x"]


def test_asking_for_other_work_stops_the_first_and_frees_its_core(host):
    host = host(cores=1)
    first = host.ask("a", key="x")
    host.ask("a", key="y")
    assert host.comes_to_run("y")
    assert isinstance(first.error, Stopped)


def test_a_job_that_is_left_while_it_waits_never_runs(host):
    host = host(cores=1)
    for user in "abc":
        host.ask(user)
    host.queue.leave("b")
    assert host.queue.place(host.jobs["c"]) == 1
    host.finish("a")
    host.finish("c")
    assert host.computed == ["a", "c"]


def test_a_failure_reaches_the_user_and_frees_the_core(host):
    host = host(cores=1)
    failing = host.queue.ask("z", Job("z", lambda: 1 / 0, Cost(10, 0), -1))
    host.ask("a")
    assert host.comes_to_run("a")
    assert isinstance(failing.error, ZeroDivisionError)


def stopped(compute):
    """Run it until it sets the event that it is given, and stop it there."""
    begun = threading.Event()
    job = Job("key", lambda: compute(begun), Cost(0, 0), 0)
    threading.Thread(target=job.run, daemon=True).start()
    assert begun.wait(PATIENCE)
    job.stop()
    assert job.done.wait(PATIENCE)
    return job


def test_a_librarys_fit_stops_and_lets_go_of_its_arrays():
    arrays = []

    def fit(begun):
        X = np.random.default_rng(0).normal(size=(2_000, 5))
        arrays.append(weakref.ref(X))
        begun.set()
        HistGradientBoostingRegressor(max_iter=10**7, early_stopping=False).fit(X, X[:, 0])

    job = stopped(fit)
    assert isinstance(job.error, Stopped)
    assert arrays[0]() is None


def test_work_that_keeps_starting_threads_stops():
    def start_threads(begun):
        begun.set()
        while True:
            threading.Thread(target=int).start()
            time.sleep(0.0005)

    for _ in range(20):
        assert isinstance(stopped(start_threads).error, Stopped)


def test_work_that_swallows_the_first_stop_is_stopped_again():
    def stubborn(begun):
        try:
            begun.set()
            while True:
                time.sleep(0.001)
        except BaseException:
            while True:
                time.sleep(0.001)

    assert isinstance(stopped(stubborn).error, Stopped)
