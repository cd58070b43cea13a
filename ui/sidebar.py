"""The top of the sidebar: which table is in use."""

from typing import Any

import numpy as np
import streamlit as st

from core import read_table
from core.reading import ENCODINGS

from . import book, cache, controls, messages, settings, uploads
from .examples import EXAMPLES
from .uploads import Source, Upload

YOURS = "upload"
ROWS = [20, 30, 50, 100, 200, 500, 1_000, 2_000, 5_000]


def source() -> Source:
    """The table in use on this run."""
    found: Source = st.session_state["_source"]
    return found


def upload() -> Upload | None:
    """The file in the uploader, whether or not it could be read."""
    found: Upload | None = st.session_state.get("_file")
    return found


def draw() -> None:
    picker = st.container()
    file = st.session_state["_file"] = (
        uploads.uploader(
            "Or your own table",
            "upload",
            help="CSV, TSV, text or Excel. It stays in memory, in your session alone.",
        )
        or uploads.launched_with()
    )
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
        if file.error:
            messages.error(file.error)
            st.page_link(
                "pages/data.py", label="Say how to read it", query_params={"tab": "Reading"}
            )
        elif file.source:
            _doubts(file, file.source)
    if now != before:
        cache.clear_own()
        if before and (not now or now[0] != before[0]):
            settings.drop_owner(before[0])
        if now and (not before or now[0] != before[0]):
            settings.put("example", YOURS)
        st.session_state["_own"] = now
    return now


def _doubts(file: Upload, read: Source) -> None:
    form = read.table.format
    for doubt in form.doubts[:3]:
        messages.info(doubt)
    if form.encoding_guessed or file.options.get("encoding"):
        foreign_first = sorted(read.columns, key=str.isascii)
        messages.note(f"Columns: {', '.join(foreign_first[:6])}{', …' * (len(read.columns) > 6)}")
        override(file, "Encoding", "encoding", ENCODINGS, form.encoding, key="sidebar_encoding")
    if len(form.sheets) > 1:
        override(
            file, "Sheet", "sheet", {s: s for s in form.sheets}, form.sheet, key="sidebar_sheet"
        )


def override(
    file: Upload, label: str, option: str, names: dict[Any, str], found: Any, key: str = ""
) -> None:
    """A picker for one of read_table's options. `found` is what was detected."""
    chosen = file.options.get(option)
    detect = f"Detected: {names[found]}" if chosen is None and found in names else "Detect"

    def store(value: Any) -> None:
        file.options[option] = None if value == "" else value

    value = "" if chosen is None else chosen
    controls.select(
        label, key or f"read_{option}", {"": detect} | names, "", value=value, store=store
    )


def _offer_the_book() -> str:
    """Until the download works, the table in use stays in use."""
    offer = st.empty()
    if offer.button(
        "Download it (126 kB)",
        icon=":material/download:",
        help="From the author's repository on GitHub.",
        type="primary",
    ):
        with messages.input_errors(), st.spinner("Downloading"):
            st.session_state["_book"] = read_table(book.download(), "player_stats.csv")
            offer.empty()
            return "book"
    st.caption("This table is not bundled. Until it is here, the pages keep the last one.")
    return str(st.session_state.get("_in_use", "nba"))


def _example(key: str) -> Source:
    example = EXAMPLES[key]
    settings.belong_to(key, example.presets)
    if example.load is None:
        table = st.session_state["_book"]
        return cache.shelf("rows", public=True).get(
            key, lambda: Source.of(key, example.name, table, public=True), "Loading"
        )
    if example.noise is None:
        return cache.shared(_load, key)
    rows = controls.stepped("Rows", "rows", ROWS, 200).value
    noise = controls.slider("Noise", "noise", np.arange(21) / 20, example.noise).value
    return cache.shared(_load, key, rows, noise)


def _load(key: str, *size: float) -> Source:
    example = EXAMPLES[key]
    assert example.load
    return Source.of(f"{key}{size}", example.name, example.load(*size), public=True)
