"""The edge at which messages are translated. All that lies behind it is free of any language."""

from gettext import NullTranslations

import streamlit as st
from babel import negotiate_locale

from .. import locale
from ..live.display import PARAGRAPH, Display
from .settings.session import LANGUAGE


def browser_languages() -> list[str]:
    """As the user ranked them, such as ["de-AT", "de", "en"]."""
    ranked = st.context.headers.get("Accept-Language") or st.context.locale or ""
    return [item.partition(";")[0].strip() for item in ranked.split(",") if item.strip()]


def tag() -> str:
    """The language that was chosen, or else the browser's, or else English."""
    offered = {offer.lower(): offer for offer in locale.LANGUAGES}
    wanted = [LANGUAGE.get(), *browser_languages()] if LANGUAGE.is_chosen() else browser_languages()
    found = negotiate_locale(wanted, offered, sep="-", aliases=locale.ALIASES)
    return offered[found.lower()] if found else LANGUAGE.default


def catalogue() -> NullTranslations:
    """Get it before handing work to a download button, which runs outside the session."""
    return locale.catalogue(tag())


def translated(text: str) -> str:
    """For a direct call of Streamlit. Controls and messages translate what they are given."""
    return Display(tag())(text, PARAGRAPH)
