"""Score predictions that were made elsewhere."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st

from core.guesses import guess_positive, guess_predictions, guess_truth
from core.metrics import score_numbers
from core.outside import holds_scores, read_outside
from core.thresholds import curves
from core.wording import number, share
from ui import cache, controls, examples, formulas, messages, router, sections, sidebar, study
from ui.controls import Position
from ui.live.component import show
from ui.views import classes, outside

T = TypeVar("T")
router.ensure()

source, kept = sidebar.source(), study.rows()
if on_example := source.public:
    source = cache.shared(examples.predictions_example)
    kept = study.Rows(source.key, source.table, None)
    st.caption(
        "This is an example. Upload a table with a column of true values, and one or more of predictions or scores."
    )
columns, prefix = source.columns, "sample" if on_example else "outside"

with st.sidebar:
    usable = [
        name for name, column in columns.items() if column.kind in ("number", "category")
    ] or list(columns)
    truth = controls.select("True values", f"{prefix}_truth", usable, guess_truth(columns))
    classify = columns[truth].kind != "number" or columns[truth].classes
    if classify and columns[truth].amounts:
        classify = controls.toggle("They are classes", f"{prefix}_classes", True)
    others = [name for name in usable if name != truth]
    names = controls.several(
        "Predictions or scores",
        f"{prefix}_of_{usable.index(truth)}",
        others,
        guess_predictions(columns, truth),
        max_selections=6,
    )
    positive, labels = None, columns[truth].values
    has_scores = any(holds_scores(columns[name], columns[truth]) for name in names)
    if classify and labels and (has_scores or len(labels) == 2):
        label = "The scores are for the class" if has_scores else "Positive class"
        positive = controls.select(
            label, f"{prefix}_positive", labels, guess_positive(names, labels)
        )
if not names:
    messages.info(
        "Pick the column of true values, and one or more columns of predictions or scores, in the sidebar."
    )
    st.stop()


def keep(name: Hashable, compute: Callable[[], T]) -> T:
    key = kept.key, truth, names, classify, positive, name
    return cache.shelf("results", public=source.public).get(key, compute, "Scoring")


found = keep(
    "read",
    lambda: read_outside(
        kept.table.frame, columns, truth, names, classify=classify, positive=positive
    ),
)
if gaps := len(kept.table.frame) - len(found.y):
    messages.note(f"{gaps:,} rows lack a true value or a prediction, and are left out.")
for name in found.scores:
    if (auc := keep(("auc", name), partial(curves, found.y, found.predicted[name])).auc) < 0.5:
        messages.warning(
            f'"{name}" has AUC {share(auc)}, worse than chance. It may be a score for the other class: say so in the sidebar. It has not been flipped.'
        )


def threshold(scored: classes.Scored) -> Position[float] | None:
    if scored.score is None or scored.thresholds is None:
        return None
    if outside.is_probability(scored.score):
        return sections.threshold()
    help = "A row is called positive when its score is at least this."
    return controls.stepped(
        "Threshold",
        "score_threshold",
        scored.thresholds,
        float(scored.thresholds[50]),
        show=number,
        help=help,
    )


def metrics() -> None:
    if not classify:
        show(keep("numbers", lambda: outside.numbers(found, truth)))
        with st.expander("The worst rows of the first model", icon=":material/table_rows:"):
            sections.worst_rows(kept.table, found.positions, found.y, found.predicted[names[0]])
        with sections.explanation():
            formulas.regression(score_numbers(found.y, found.predicted[names[0]]), len(found.y))
        return
    wide, model_column, beta_column, switch = sections.matrix_columns()
    with model_column:
        name = controls.select("Model", f"{prefix}_shown", names, names[0])
    with beta_column:
        beta = sections.beta()
    with switch:
        shares = sections.shares()
    scored = outside.scored(found, name)
    with wide:
        slider = threshold(scored)
    view = keep((name, beta, shares), lambda: classes.view(scored, beta, shares))
    sections.mistakes(view, scored, slider, beta, kept.table, found.positions)


def calibration() -> None:
    if view := keep("calibration", lambda: outside.calibrated(found)):
        show(view, key="calibration")
    else:
        messages.info("Calibration needs a column of probabilities, from 0 to 1.")


def comparison() -> None:
    at = {name: outside.scored(found, name) for name in found.scores}
    indices = tuple(
        (
            name,
            controls.nearest(
                "threshold" if outside.is_probability(s.score) else "score_threshold",
                s.thresholds,
                float(s.thresholds[50]),
            ).index,
        )
        for name, s in at.items()
    )
    resampled = keep(("bootstrap", indices), lambda: outside.resample(found, dict(indices)))
    models = list(resampled.observed)
    left, right = st.columns(2)
    with left:
        first = controls.select("First", f"{prefix}_first", models, models[0])
    with right:
        second = controls.select(
            "Second", f"{prefix}_second", [m for m in models if m != first], models[1]
        )
    about = (
        ""
        if not classify
        else "Macro averages."
        if len(found.labels) > 2
        else f'For the class "{found.labels[1]}".'
    )
    about += "".join(f' "{name}" is cut at {at[name].thresholds[i]:.4g}.' for name, i in indices)
    show(outside.intervals(resampled, first, second, about), key="comparison")


tabs = {"Metrics": metrics, "Intervals and comparison": comparison} | (
    {"Calibration": calibration} if classify else {}
)
controls.tabs("predictions", tabs)
