"""Messages that may quote users' text."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError

from .. import escape


def error(text: str) -> None:
    st.error(escape.markdown(text), icon=":material/error:")


def warning(text: str) -> None:
    st.warning(escape.markdown(text), icon=":material/warning:")


def info(text: str) -> None:
    st.info(escape.markdown(text), icon=":material/info:")


def note(text: str) -> None:
    st.caption(escape.markdown(text))


@contextmanager
def input_errors() -> Iterator[None]:
    """Show a fault of the input in place of the rest of the block."""
    try:
        yield
    except InputError as fault:
        error(str(fault))
