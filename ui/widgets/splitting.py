"""The controls for how rows are split. `study.split` reads what they store."""

import streamlit as st

from core.text import _

from ..state import study, targets
from ..state.settings.splitting import (
    SCHEME,
    SCHEME_COLUMN,
    SEED,
    STANDARDIZE,
    STRATIFY,
    VALID_SHARE,
)
from . import controls, messages


def valid_share() -> None:
    help = _("The share of rows that is held back from training, to judge the model.")
    controls.slider(_("Validation share"), VALID_SHARE, format="%d%%", help=help)


def holdout() -> None:
    share, seed, switches = st.columns([2, 1, 2], gap="medium", vertical_alignment="center")
    with share:
        valid_share()
    with seed:
        help = _("Another seed gives another shuffle.")
        controls.number(_("Seed"), SEED, help=help)
    with switches, st.container(gap=None):
        help = _("Keep each class's share the same on both sides of a split.")
        controls.toggle(_("Stratify classes"), STRATIFY, help=help)
        help = _("Put every term on one scale, so that a penalty treats them alike.")
        controls.toggle(_("Standardise features"), STANDARDIZE, help=help)


def scheme() -> None:
    classify = targets.kind() == "class"

    def store(chosen: str) -> None:
        # For classes, "stratified" is the shuffled scheme with the Data page's switch on.
        if classify and chosen in ("shuffled", "stratified"):
            STRATIFY.put(chosen == "stratified")
            chosen = "shuffled"
        SCHEME.put(chosen)

    help = _(
        "How rows are dealt into folds, on every page. Stratified folds each get the same mix of "
        "the target. Grouped folds keep a group's rows together. Forward folds train on the past."
        " Those two also decide which rows are the test rows."
    )
    now = study.split().scheme_for(classify=classify)
    controls.select(_("Fold scheme"), SCHEME, value=now, store=store, help=help)


def scheme_column() -> None:
    now, options = study.split(), study.split_columns()
    labels = {"grouped": _("Group by"), "forward": _("Time runs by")}
    if now.scheme not in labels:
        return
    names = {name: name or _("File order") for name in options}
    controls.select(labels[now.scheme], SCHEME_COLUMN[now.scheme], names, default=options[0])
    if now.by_file_order:
        messages.note(_("The first row is taken to be the earliest."))
