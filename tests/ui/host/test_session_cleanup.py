import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from ui.host import session_cleanup


def test_users_who_arrive_together_start_one_watcher(monkeypatch):
    watchers = []

    def slow_thread(**options):
        watchers.append(options["target"])
        return SimpleNamespace(start=lambda: time.sleep(0.1))

    monkeypatch.setattr(session_cleanup, "threading", SimpleNamespace(Thread=slow_thread))
    monkeypatch.setattr(session_cleanup, "_watching", threading.Lock())
    monkeypatch.setattr(session_cleanup, "_last_seen", {})
    monkeypatch.setattr(session_cleanup.internals, "app_session", object)
    with ThreadPoolExecutor(8) as users:
        for arrival in [users.submit(session_cleanup.free_afterwards) for _ in range(8)]:
            arrival.result()
    assert len(watchers) == 1
