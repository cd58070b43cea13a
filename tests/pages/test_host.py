import threading

import numpy as np
import pytest
import streamlit as st

from tests.driving import App
from tests.tables import linear
from ui.host import memory as host
from ui.host import work_queue
from ui.host.holdings import Hand, Held
from ui.widgets import choices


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
    assert app.at.get("bidi_component")


def test_a_file_is_read_once_another_users_file_has_made_room(memory, monkeypatch):
    memory(690)
    app, other, seen_waiting = App("data"), Hand(), threading.Event()
    other.hold("file", Held(bytes(host.spare())))
    monkeypatch.setattr(work_queue, "LIGHT_BYTES", 0)
    lacks_memory = work_queue.QUEUE.lacks_memory

    def leave_once_it_is_said(job):
        if lacks_memory(job):
            seen_waiting.set()
            other.clear()
        return lacks_memory(job)

    monkeypatch.setattr(work_queue.QUEUE, "lacks_memory", leave_once_it_is_said)
    app.upload(linear())
    assert seen_waiting.is_set()
    assert not app.errors
    assert app.at.selectbox(key="example").value == "upload"


def test_a_fault_is_logged_and_not_shown_even_if_the_host_asks_for_tracebacks(monkeypatch, caplog):
    def fail(**_options):
        raise KeyError("a secret")

    monkeypatch.setattr(choices, "pick_study", fail)
    with pytest.raises(AssertionError, match="a secret"):
        App("ridge")
    st.set_option("client.showErrorDetails", False)  # as Community Cloud does
    try:
        app = App("ridge")
    finally:
        st.set_option("client.showErrorDetails", "full")
    assert len(app.errors) == 1
    assert "secret" not in app.text
    assert "a secret" in caplog.text


@pytest.mark.slow
def test_a_very_long_label_is_never_sent_whole():
    table = linear(120)
    long = "k" * 100_000
    table["kind"] = [long, f"{long}k", "short"] * 40
    table["label"] = np.where(table.iloc[:, 0] > table.iloc[:, 0].median(), long, "no")
    app = App("data", task="class").upload(table)
    for name, _ in app.every_tab(["data", "confusion_matrix", "verdict", "explain", "predict"]):
        sent = [part.proto.SerializeToString() for part in app.at if getattr(part, "proto", None)]
        assert not any(b"k" * 1_000 in message for message in sent), name


def test_a_verdict_whose_predictions_cannot_be_held_is_refused_beforehand(memory):
    memory(400)
    table = linear(8_000)
    table["label"] = [f"c{row % 40}" for row in range(len(table))]
    app = App("data").upload(table).set(task="class").go("verdict")
    assert "8,000 rows" in app.errors[0]
    assert not app.views
