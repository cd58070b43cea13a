"""The top of the sidebar: which table is in use."""

import numpy as np
import streamlit as st

from core import read_table

from ..state import book, cache, settings, uploads
from ..state.examples import EXAMPLES
from ..state.uploads import Source, Upload
from . import controls, messages, reading

YOURS = "upload"
SHARED = ("missing", "decimal", "day_first", "types")  # the options that a test file inherits
ROWS = [20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000]


def source() -> Source:
    """The table in use on this run."""
    found: Source = st.session_state["_source"]
    return found


def upload() -> Upload | None:
    """The file in the uploader, whether or not it could be read."""
    found: Upload | None = st.session_state.get("_file")
    return found


def test_file() -> Source | None:
    """The table's second file, read in the way that the table itself is now read."""
    file: Upload | None = settings.get("test_file", None)
    if file:
        main = None if source().public else upload()
        file.options = {k: v for k, v in (main.options if main else {}).items() if k in SHARED}
        file.options["like"] = source().table.format
        file.read()
    return file.source if file else None


def draw() -> None:
    picker = st.container()
    help = "CSV, TSV, text or Excel. It stays in memory, in your session alone."
    file = uploads.uploader("Or your own table", "upload", help=help) or uploads.launched_with()
    st.session_state["_file"] = file
    own = _own_table(file)
    with picker:
        names = {key: example.name for key, example in EXAMPLES.items()}
        names = {YOURS: f"Your file: {own[1].name}"} | names if own else names
        key = controls.select("Table", "example", names, "nba")
        if key == "book" and "_book" not in st.session_state:
            key = _offer_the_book()
        if own and key == YOURS:
            settings.belong_to(own[0], {})
            st.session_state["_source"] = own[1]
        else:
            st.session_state["_source"] = _example(key if key in EXAMPLES else "nba")
        st.session_state["_in_use"] = key


def _own_table(file: Upload | None) -> tuple[str, Source] | None:
    """The last upload that could be read, and its id. A bad file does not displace a good one."""
    before: tuple[str, Source] | None = st.session_state.get("_own")
    now = before if file else None
    if file:
        file.read()
        if file.source:
            now = file.id, file.source
        reading.beside_the_upload(file)
    if now != before:
        cache.clear_own()
        if before and (not now or now[0] != before[0]):
            settings.drop_owner(before[0])
        if now and (not before or now[0] != before[0]):
            settings.put("example", YOURS)
        st.session_state["_own"] = now
    return now


def _offer_the_book() -> str:
    """Until the download works, the table in use stays in use."""
    offer = st.empty()
    help = "From the author's repository on GitHub."
    if offer.button("Download it (126 kB)", icon=":material/download:", help=help, type="primary"):
        with messages.input_errors(), st.spinner("Downloading"):
            table = read_table(book.download(), "player_stats.csv")
            st.session_state["_book"] = Source.of("book", EXAMPLES["book"].name, table, public=True)
            offer.empty()
            return "book"
    st.caption("This table is not bundled. Until it is here, the pages keep the last one.")
    return str(st.session_state.get("_in_use", "nba"))


def _example(key: str) -> Source:
    example = EXAMPLES[key]
    settings.belong_to(key, example.presets)
    if example.load is None:
        downloaded: Source = st.session_state["_book"]
        return downloaded
    if example.noise is None:
        return cache.shared(_load, key)
    rows = controls.stepped("Rows", "rows", ROWS, 200).value
    noise = controls.slider("Noise", "noise", np.arange(21) / 20, example.noise).value
    return cache.shared(_load, key, rows, noise)


def _load(key: str, *size: float) -> Source:
    example = EXAMPLES[key]
    assert example.load
    return Source.of(f"{key}{size}", example.name, example.load(*size), public=True)
