"""Score predictions that were made elsewhere."""

import streamlit as st

from core.scoring.metrics import score_numbers
from ui import router
from ui.live.component import show
from ui.views import imported_predictions
from ui.widgets import controls, formulas, matrix, messages, rows
from ui.widgets.imported_predictions import current

router.ensure()
now = current()
found = now.found
names = list(found.predicted)


def pick_model() -> str:
    return controls.select("Model", "outside_shown", names, names[0])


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
        first = controls.select("First", "outside_first", models, models[0])
    with right:
        others = [model for model in models if model != first]
        second = controls.select("Second", "outside_second", others, others[0])
    show(
        imported_predictions.intervals(resampled, first, second, found.labels, dict(cuts)),
        key="comparison",
    )


def calibration() -> None:
    if view := now.keep("calibration", lambda: imported_predictions.calibrated(found)):
        show(view, key="calibration")
    else:
        messages.info("Calibration needs a column of probabilities, from 0 to 1, for one class.")


tabs = {"Metrics": classes if found.labels else numbers, "Intervals and comparison": comparison}
controls.tabs("predictions", tabs | ({"Calibration": calibration} if found.labels else {}))
