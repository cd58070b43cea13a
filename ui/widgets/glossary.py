"""The glossary, one click away on every page, with each term in every language."""

import streamlit as st

from core.text import _, translate

from .. import locale
from ..glossary import TERMS
from ..state import language
from ..state.language import translated


def button() -> None:
    title = translated(_("Glossary"))
    if st.button(title, key="glossary", icon=":material/dictionary:", type="tertiary"):
        st.dialog(title, width="large")(_table)()


def _table() -> None:
    own = language.tag()
    columns = {}
    for tag in dict.fromkeys([own, *locale.LANGUAGES]):
        catalogue = locale.catalogue(tag)
        columns[locale.LANGUAGES[tag]] = [translate(term.name, catalogue) for term in TERMS]
    columns[translated(_("Meaning"))] = [translated(term.meaning) for term in TERMS]
    st.table(columns, border="horizontal")
