"""Messages in the session's language. All but `markdown` may quote users' text."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError
from core.text import _

from .. import escape
from ..state.language import translated
from ..state.waiting import Cancelled


def error(text: str) -> None:
    st.error(_literal(text), icon=":material/error:")


def warning(text: str) -> None:
    st.warning(_literal(text), icon=":material/warning:")


def info(text: str) -> None:
    st.info(_literal(text), icon=":material/info:")


def success(text: str) -> None:
    st.success(_literal(text), icon=":material/check_circle:")


def note(text: str) -> None:
    st.caption(_literal(text))


def markdown(text: str) -> None:
    """Foldwise's own prose, with its emphasis and formulas."""
    st.markdown(translated(text))


def heading(text: str) -> None:
    st.subheader(translated(text), anchor=False)


@contextmanager
def input_errors() -> Iterator[None]:
    """Show a fault of the input in place of the rest of the block."""
    try:
        yield
    except InputError as fault:
        error(fault.message)
    except Cancelled:
        pass  # the status card says so


@contextmanager
def failures() -> Iterator[None]:
    """Log a fault of Foldwise's own, and show no traceback, unless full details are asked for."""
    if st.get_option("client.showErrorDetails") == "full":
        yield
        return
    st.set_option("client.showErrorDetails", "none")  # for callbacks; Cloud overrides the file's
    try:
        yield
    except Exception:
        logging.getLogger("foldwise").exception("A page failed.")
        with st.container(key="failure"):
            error(
                _(
                    "Something went wrong in Foldwise itself. Your table and choices are still "
                    "here: change a setting, or try another page."
                )
            )


def _literal(text: str) -> str:
    return escape.markdown(translated(text))
