"""Score predictions that were made elsewhere."""

import streamlit as st

from core.scoring.metrics import score_numbers
from core.text import _
from ui import router
from ui.state.settings.scoring import FIRST_MODEL, SECOND_MODEL, SHOWN_MODEL
from ui.views import imported_predictions
from ui.widgets import controls, formulas, matrix, messages, rows
from ui.widgets.component import show
from ui.widgets.controls import Tab
from ui.widgets.imported_predictions import current

router.ensure()
now = current()
found = now.found
names = list(found.predicted)


def pick_model() -> str:
    return controls.select("Model", SHOWN_MODEL, names)


def classes() -> None:
    matrix.explore(
        now.table,
        pick_model,
        lambda name: (imported_predictions.scored(found, name), found.positions),
        now.keep,
    )


def numbers() -> None:
    show(now.keep("numbers", lambda: imported_predictions.numbers(found, now.picked.truth)))
    details = st.expander("The worst rows, and the formulas", key="worst", on_change="rerun")
    if details.open:
        with details:
            predicted = found.predicted[pick_model()]
            rows.worst(now.table, found.positions, found.y, predicted)
            formulas.regression(score_numbers(found.y, predicted), len(found.y), "rows")


def comparison() -> None:
    cuts = tuple(
        (name, matrix.threshold_position(own).value) for name, own in found.thresholds.items()
    )
    resampled = now.keep(
        ("bootstrap", cuts), lambda: imported_predictions.resample(found, dict(cuts))
    )
    models = list(resampled.observed)
    left, right = st.columns(2)
    with left:
        first = controls.select("First", FIRST_MODEL, models)
    with right:
        others = [model for model in models if model != first]
        second = controls.select("Second", SECOND_MODEL, others)
    show(
        imported_predictions.intervals(resampled, first, second, found.labels, dict(cuts)),
        key="comparison",
    )


def calibration() -> None:
    if view := now.keep("calibration", lambda: imported_predictions.calibrated(found)):
        show(view, key="calibration")
    else:
        messages.info("Calibration needs a column of probabilities, from 0 to 1, for one class.")


tabs = [
    Tab("Metrics", _("Metrics"), classes if found.labels else numbers),
    Tab("Intervals and comparison", _("Intervals and comparison"), comparison),
]
if found.labels:
    tabs.append(Tab("Calibration", _("Calibration"), calibration))
controls.tabs(*tabs)
