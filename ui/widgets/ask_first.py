"""Ask first: a page holds its answer back until the student has guessed."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import streamlit as st

from core.text import _

from ..live import View
from ..state import session
from ..state.language import translated
from ..state.setting import Position
from ..state.settings.session import ANSWERS
from ..views.question import Question
from . import component, controls, messages
from .binding import showing


@dataclass
class Guesses:
    """The slider's position at the reveal. Other data or settings make another question."""

    by_question: dict[Hashable, int] = field(default_factory=dict)


def switch() -> None:
    """In the sidebar. It holds for every page and table."""

    def store(is_on: bool) -> None:
        _guesses().clear()
        if is_on:
            ANSWERS.put("hidden")
        else:
            ANSWERS.forget()

    help = _("Hides the answer until you have guessed. The page's link passes this on to a class.")
    with st.sidebar, showing(is_on(), ANSWERS.key, ANSWERS.scope, store) as tie:
        st.toggle(translated(_("Ask first")), help=translated(help), **tie)


def is_on() -> bool:
    return ANSWERS.get() == "hidden"


def awaits_guess(about: Hashable) -> bool:
    return is_on() and about not in _guesses()


def show(answer: View, question: Question, slider: Position[float], about: Hashable) -> None:
    """`about` holds everything that the answer depends on."""
    if is_on():
        with st.container(horizontal=True, vertical_alignment="center"):
            _reveal_or_reply(question, slider, about)
    component.show(question.view if awaits_guess(about) else answer, slider)


def _reveal_or_reply(question: Question, slider: Position[float], about: Hashable) -> None:
    guesses = _guesses()
    if about in guesses:
        controls.button(_("Guess again"), "guess_again", lambda: guesses.pop(about, None))
        with st.container(key="reply"):
            messages.info(question.replies[guesses[about]])
    # No callback: it would know the slider from before a drag that came with the click.
    elif st.button(translated(_("Reveal")), key="reveal", type="primary"):
        guesses[about] = slider.index
        st.rerun()


def _guesses() -> dict[Hashable, int]:
    return session.kept(Guesses).by_question
