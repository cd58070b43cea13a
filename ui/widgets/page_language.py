"""The language of the page itself, and of the words that Streamlit has fixed in English."""

import json

import streamlit as st

from core.limits import MB
from core.text import _

from ..host import memory
from ..state import language
from ..state.language import translated


def declare() -> None:
    """From `lang`, a browser picks its font: Chinese and Japanese draw a character differently."""
    lines = [f"document.documentElement.lang = {json.dumps(language.tag())};"]
    for name, words in _fixed_words().items():
        css_string = json.dumps(translated(words), ensure_ascii=False)
        lines.append(f"document.body.style.setProperty('--fw-{name}', {json.dumps(css_string)});")
    st.html(f"<script>{''.join(lines)}</script>", unsafe_allow_javascript=True)


def _fixed_words() -> dict[str, str]:
    """ui/host/app.css shows them in place of Streamlit's."""
    return {
        "upload": _("Upload"),
        "upload-limit": _("Up to {size} MB", size=memory.limits().file_bytes // MB),
        "select-all": _("Select all"),
        "select-matches": _("Select all that match"),
        "no-results": _("No results"),
        "more-pages": _("Show more or fewer pages"),
        "press-enter": _("Press Enter to apply"),
    }
