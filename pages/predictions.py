"""Score predictions that were made elsewhere."""

import streamlit as st

from ui import router
from core.scoring.comparison import (
    MEASURES,
    compare,
    lowest_error,
    ranked,
    shared_measures,
    with_intervals,
)
from core.scoring.metrics import score_numbers
from core.text import _
from ui.state.language import translated
from ui.state.settings.imported_predictions import FIRST_MODEL, MEASURE, SECOND_MODEL, SHOWN_MODEL
from ui.views import comparison, imported_predictions
from ui.widgets import controls, formulas, matrix, messages, rows
from ui.widgets.component import show
from ui.widgets.controls import Tab
from ui.widgets.imported_predictions import pick_imported

router.ensure()
now = pick_imported()
found, table, in_doubt = now.found, now.rows.table, now.in_doubt


def pick_model() -> str:
    return controls.select(_("Model"), SHOWN_MODEL, list(found.by_model))


def answers(model: str) -> matrix.Answers:
    measured_on = imported_predictions.measured_on(found)
    return matrix.Answers(now.scored(model), table, found.positions, measured_on)


def metrics() -> None:
    if found.labels:
        matrix.explore(pick_model, answers, now.keep)
        return
    best = lowest_error(found, in_doubt=in_doubt)
    truth = now.reading.truth
    show(now.keep(("numbers", best), lambda: imported_predictions.numbers(found, truth, best)))
    label = translated(_("The worst rows, and the formulas"))
    details = st.expander(label, key="worst", on_change="rerun")
    if details.open:
        with details:
            predicted = found.by_model[pick_model()]
            rows.worst(table, found.positions, found.y, predicted)
            formulas.regression(score_numbers(found.y, predicted), len(found.y))


def compared() -> None:
    cuts = {model: matrix.threshold_of(now.scored(model)) for model in found.scoring}
    intervals = now.keep(("intervals", *cuts.values()), lambda: with_intervals(found, cuts))
    left, middle, right = st.columns(3)
    with left:
        measures = {name: MEASURES[name].label for name in shared_measures(intervals)}
        help = _("It starts at a measure that one answer for every row cannot win.")
        measure = controls.select(_("Decide by"), MEASURE, measures, help=help)
    models = {model: comparison.model_name(model) for model in ranked(intervals, measure)}
    with middle:
        first = controls.select(_("First"), FIRST_MODEL, models, default=next(iter(models)))
    with right:
        del models[first]
        second = controls.select(_("Second"), SECOND_MODEL, models, default=next(iter(models)))
    result = compare(intervals, measure, first, second, in_doubt=in_doubt)
    show(comparison.view(found, result, cuts), key="comparison")


def calibration() -> None:
    if view := now.keep("calibration", lambda: imported_predictions.calibrated(found)):
        show(view, key="calibration")
    else:
        messages.info(_("Calibration needs probabilities, from 0 to 1, for one class."))


tabs = [
    Tab("Metrics", _("Metrics"), metrics),
    Tab("Intervals and comparison", _("Intervals and comparison"), compared),
]
if found.labels:
    tabs.append(Tab("Calibration", _("Calibration"), calibration))
controls.tabs(*tabs)
