"""A classifier's mistakes, the accuracy trap, a calculator, and the cost of mistakes."""

import streamlit as st

from ui import router
from core.experiments.prevalence import POSITIVES, ROWS, expected_counts
from core.families import Model
from core.scoring.metrics import Counts
from core.selection.held_out import cost_curve, on_training_rows, on_validation_rows
from core.text import _, ngettext
from ui.state.settings.scoring import COUNTS, PREVALENCE, THRESHOLD
from ui.views import costs as cost_views
from ui.views import mistakes
from ui.widgets import ask_first, choices, controls, decision, formulas, matrix, models
from ui.widgets.component import show
from ui.widgets.controls import Tab

router.ensure()
CELLS = {
    "TN": _("True negatives"),
    "FP": _("False positives"),
    "FN": _("False negatives"),
    "TP": _("True positives"),
}


def fitted() -> None:
    now = choices.pick_study(classify=True)

    def answers(model: Model) -> matrix.Answers:
        scored, positions = now.fit(on_validation_rows, model)
        measured_on = ngettext(
            "Measured on {count:,} validation row.",
            "Measured on {count:,} validation rows.",
            len(positions),
        )
        return matrix.Answers(scored, now.rows.table, positions, measured_on)

    matrix.explore(lambda: models.pick(now), answers, now.keep, decision.offer_threshold)


def trap() -> None:
    label, shares = _("Positive rows"), POSITIVES / ROWS
    prevalence = controls.stepped(label, PREVALENCE, shares, show=mistakes.one_in)
    lazy = expected_counts(POSITIVES, recall=0, specificity=1)
    real = expected_counts(POSITIVES, recall=0.9, specificity=0.9)
    show(mistakes.accuracy_trap(lazy, real), prevalence, key="trap")


def calculator() -> None:
    *columns, last = st.columns(5)
    cells = []
    for column, (name, label) in zip(columns, CELLS.items(), strict=True):
        with column:
            cells.append(controls.number(label, COUNTS[name]))
    with last:
        beta = matrix.pick_beta()
    counts = Counts.of(*cells)
    left, right = st.columns(2, gap="medium")
    with left:
        show(mistakes.calculator(counts), key="calculator")
    with right:
        formulas.classification(counts, beta)


def cost_of_mistakes() -> None:
    now = choices.pick_study(classify=True, two_classes=True)
    left, middle, right = st.columns([2.5, 2.8, 2.2], gap="medium")
    with middle:
        costs = decision.pick_costs()
    with right:
        model = models.pick(now)
    training, validation = now.fit(on_training_rows, model), now.fit(on_validation_rows, model)[0]
    curve = now.keep(("cost curve", model, costs), lambda: cost_curve(training, validation, costs))
    ask_first.switch()
    about = now.key("costs", model, costs)
    is_hidden = ask_first.awaits_guess(about)
    with left:
        slider = matrix.threshold_slider(validation, curve.stops if is_hidden else curve.thresholds)
    view = now.keep(("costs", model, costs), lambda: cost_views.view(curve))
    question = now.keep(("cost question", model, costs), lambda: cost_views.question(curve))
    ask_first.show(view, question, slider, about)
    if is_hidden:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        cheapest = float(curve.thresholds[curve.cheapest])
        label = _("Move the slider to the recommended threshold")
        controls.button(label, "to_cheapest", lambda: THRESHOLD.put(cheapest))
        decision.offer_costs()
    with formulas.expander():
        formulas.cost(costs.false_positive, costs.false_negative)


controls.tabs(
    Tab("Matrix", _("Matrix"), fitted),
    Tab("The accuracy trap", _("The accuracy trap"), trap),
    Tab("Calculator", _("Calculator"), calculator),
    Tab("The cost of mistakes", _("The cost of mistakes"), cost_of_mistakes),
)
