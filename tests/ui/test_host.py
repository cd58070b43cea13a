import pytest

from tests.driving import App
from tests.tables import linear
from ui.host import memory as host
from ui.state.cache import Shelf


@pytest.fixture
def memory(monkeypatch):
    def of(megabytes):
        monkeypatch.setenv("FOLDWISE_MEMORY_MB", str(megabytes))
        host.memory.cache_clear()

    yield of
    host.memory.cache_clear()


def test_a_small_host_refuses_a_large_file_and_carries_on(memory):
    memory(400)
    app = App().upload(b"a,b\n" + b"1,2\n" * 1_100_000)
    assert "4 MB" in app.errors[0]
    assert "Degree 1" in app.text


def test_a_full_host_asks_to_try_later(memory):
    memory(50)
    assert "too little memory free" in App().upload(linear()).errors[0]


def test_a_shelf_keeps_only_the_most_recently_used():
    shelf, computed = Shelf(2), []
    for key in "abacab":
        shelf.get(key, lambda key=key: computed.append(key), "")
    assert computed == list("abcb")
