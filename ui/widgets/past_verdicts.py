"""The short list of a table's earlier verdicts."""

from functools import partial

import streamlit as st

from core.scoring.losses import METRICS
from core.selection.verdict import Verdict
from core.tables.splits import SCHEMES
from core.text import Message, _, ngettext, sentences
from core.wording import listing, number, quoted

from ..state import past_verdicts
from ..state.settings.project import PastVerdict
from . import controls, messages


def show(found: Verdict) -> None:
    present = past_verdicts.record(found)
    earlier = [past for past in past_verdicts.others(present) if past.metric in METRICS]
    if not earlier:
        return
    messages.heading(_("Earlier verdicts"))
    messages.note(_("Now: {verdict}", verdict=_described(present, found)))
    for place, past in enumerate(earlier):
        text, button = st.columns([6, 1], vertical_alignment="center")
        with text:
            messages.note(sentences(_described(past, found), _difference(past, present)))
        with button:
            controls.button(_("Go back"), f"go_back_{place}", partial(past_verdicts.go_back, past))


def _described(past: PastVerdict, found: Verdict) -> str:
    # A stored title is plain English. The row that still bears it can say it in any language.
    titles = (entry.title for entry in found.entries if entry.title == past.model)
    return ngettext(
        "{model} for {target}: {metric} {error}, with {count:,} feature and {folds} folds "
        "({scheme}).",
        "{model} for {target}: {metric} {error}, with {count:,} features and {folds} folds "
        "({scheme}).",
        len(past.features),
        metric=METRICS[past.metric].label,
        error=number(past.error),
        target=quoted(past.target),
        model=next(titles, Message(past.model, None, {})),
        folds=past.folds,
        scheme=SCHEMES.get(past.scheme, past.scheme),
    )


def _difference(past: PastVerdict, present: PastVerdict) -> str:
    if past.target != present.target:
        return ""
    had = [quoted(name) for name in past.features if name not in present.features]
    lacked = [quoted(name) for name in present.features if name not in past.features]
    return sentences(
        _("It also used {columns}.", columns=listing(had)) if had else "",
        _("It did not use {columns}.", columns=listing(lacked)) if lacked else "",
    )
