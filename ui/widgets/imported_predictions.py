"""Which columns hold the truth, and which hold the predictions of a model made elsewhere."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from core import InputError, Table
from core.scoring.guesses import guess_classes, guess_positive, guess_predictions, guess_truth
from core.scoring.imported_predictions import Outside, read_outside, score_columns
from core.scoring.thresholds import curves
from core.tables.columns import Column
from core.wording import share

from ..state import cache, examples, study, tables
from ..state.settings.scoring import ARE_CLASSES, POSITIVE, PREDICTIONS, TRUTH
from ..state.source import Source
from . import controls, messages

T = TypeVar("T")
MAX_MODELS = 6


@dataclass(frozen=True)
class Picked:
    truth: str
    names: tuple[str, ...]
    classify: bool
    positive: str | None


@dataclass(frozen=True)
class Scoring:
    """What `Study` is to the other pages."""

    rows: study.Rows
    picked: Picked
    public: bool
    columns: dict[str, Column]

    def keep(self, name: Hashable, compute: Callable[[], T]) -> T:
        key = self.rows.key, self.picked, name
        return cache.shelf("results", public=self.public).get(key, compute, "Scoring")

    @property
    def table(self) -> Table:
        return self.rows.table

    @property
    def found(self) -> Outside:
        p = self.picked
        read = partial(read_outside, self.table.frame, self.columns, p.truth, p.names)
        return self.keep("read", lambda: read(classify=p.classify, positive=p.positive))


def current() -> Scoring:
    source, rows = tables.source(), study.rows()
    if source.public:
        source = cache.shared(examples.predictions_example)
        rows = study.Rows(source.key, source.table)
        st.caption("This is an example. Upload a table of true values and predictions or scores.")
    with st.sidebar:
        picked = _pick(source)
    if not picked.names:
        messages.info("In the sidebar, pick the true values and the predictions or scores.")
        st.stop()

    now = Scoring(rows, picked, source.public, source.columns)
    found = now.found
    if hidden := len(source.table.frame) - len(rows.table.frame):
        messages.note(f"{hidden:,} rows are set aside for testing, and are not scored here.")
    if gaps := len(now.table.frame) - len(found.y):
        messages.note(f"{gaps:,} rows lack a true value or a prediction, and are left out.")
    aucs = now.keep(
        "aucs", lambda: {n: curves(found.y, found.predicted[n]).auc for n in found.thresholds}
    )
    for name, auc in aucs.items():
        if auc < 0.5:
            messages.warning(
                f'"{name}" has AUC {share(auc)}, worse than chance. It may be a score for the '
                "other class: say so in the sidebar. It has not been flipped."
            )
    return now


def _pick(source: Source) -> Picked:
    columns, likely = source.columns, guess_truth(source.columns, source.table.frame)
    usable = [n for n, c in columns.items() if c.kind in ("number", "category")] or list(columns)
    truth = columns[controls.select("True values", TRUTH, usable, default=likely)]
    names = controls.several(
        "Predictions or scores",
        PREDICTIONS.of(usable.index(truth.name)),
        [name for name in usable if name != truth.name],
        default=tuple(guess_predictions(columns, truth.name)),
    )
    classify = guess_classes(truth, [columns[name] for name in names])
    if truth.classes and truth.amounts:
        classify = controls.toggle("They are classes", ARE_CLASSES, default=classify)
    positive, (joint, scores) = None, score_columns(columns, truth.name, names)
    if len(names) - len(joint) > MAX_MODELS:
        raise InputError(f"At most {MAX_MODELS} models are compared at once. Pick fewer columns.")
    if classify and truth.values and (scores or len(truth.values) == 2):
        label = "The scores are for the class" if scores else "Positive class"
        likely = guess_positive(names, truth.values)
        positive = controls.select(label, POSITIVE, truth.values, default=likely)
    return Picked(truth.name, names, classify, positive)
