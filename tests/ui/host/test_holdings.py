import gc
import pickle
from weakref import WeakSet

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesRegressor

from core.limits import MB
from ui.host import holdings, memory
from ui.host.holdings import Hand, Held, Shelf


@pytest.fixture(autouse=True)
def empty_host(monkeypatch):
    """With 100 MB to spare, of which 25 are for caches."""
    monkeypatch.setattr(memory, "spare", lambda: 100 * MB)
    monkeypatch.setattr(holdings, "_shelves", WeakSet())
    monkeypatch.setattr(holdings, "_hands", WeakSet())


def held(megabytes, seconds=0):
    return Held(np.empty(megabytes * MB, np.uint8), seconds)


def forest():
    X = np.random.default_rng(0).normal(size=(2_000, 3))
    return ExtraTreesRegressor(10).fit(X, X[:, 0])


@pytest.mark.parametrize(
    "make",
    [
        forest,
        lambda: b"x" * MB,
        lambda: pd.DataFrame({"a": np.zeros(50_000), "b": [f"{n:040}" for n in range(50_000)]}),
        lambda: {"frames": [np.full(500, n) for n in range(1_000)]},
    ],
)
def test_a_size_is_near_that_of_the_pickle(make):
    value = make()
    assert holdings.total([Held(value)]) == pytest.approx(len(pickle.dumps(value)), rel=0.1)


def test_what_results_share_counts_once_and_a_view_counts_its_base():
    rows = np.zeros(MB)
    both = [Held({"rows": rows}), Held([rows[:10]])]
    assert holdings.total(both) == pytest.approx(8 * MB, rel=0.01)
    assert holdings.total(both[1:]) == pytest.approx(8 * MB, rel=0.01)


def test_the_least_recently_used_result_goes_first_whoever_has_it():
    mine, yours = Shelf(), Shelf()
    mine.put("a", held(10))
    yours.put("b", held(10))
    mine.find("a")
    mine.put("c", held(10))
    assert mine.find("a") and mine.find("c")
    assert not yours.find("b")


def test_a_result_that_was_long_in_the_making_outlasts_a_newer_one():
    shelf = Shelf()
    shelf.put("slow", held(10, seconds=30))
    shelf.put("quick", held(10))
    shelf.put("newest", held(10))
    assert shelf.find("slow") and shelf.find("newest")
    assert not shelf.find("quick")


def test_many_small_results_stay_within_the_caches_share():
    shelf = Shelf()
    for key in range(400):
        shelf.put(key, Held(np.empty(MB // 10, np.uint8)))
    assert 240 <= sum(shelf.find(key) is not None for key in range(400)) <= 256


def test_room_is_made_from_what_no_page_uses():
    shelf, hand, shown = Shelf(), Hand(), held(40)
    hand.hold("page", shown)
    shelf.put("shown", shown)
    shelf.put("earlier", held(20))
    assert holdings.room() == pytest.approx(60 * MB, rel=0.01)
    holdings.make_room(15 * MB)
    assert shelf.find("earlier")
    holdings.make_room(25 * MB)
    assert shelf.find("shown")
    assert not shelf.find("earlier")


def test_room_comes_back_when_its_holder_is_gone():
    hand = Hand()
    hand.hold("file", held(70))
    assert holdings.room() < 31 * MB
    del hand
    gc.collect()
    assert holdings.room() == 100 * MB
