"""Confusion matrices and their scores, as tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from core.text import _, sentences
from core.wording import share

from ..charts import style
from ..charts.thresholds import RIGHT, WRONG
from ..live import Cell, Frames, Grid, Text, column

if TYPE_CHECKING:
    from core.scoring.metrics import Counts, Tally

CELLS = (
    (_("TN, true negative"), _("FP, false positive")),
    (_("FN, false negative"), _("TP, true positive")),
)
UNDEFINED = {
    "precision": _("Precision is undefined: nothing was predicted positive."),
    "recall": _("Recall is undefined: no row is positive."),
    "specificity": _("Specificity is undefined: no row is negative."),
}
DEEPEST_TINT = 0.55


def whole(counts: Tally) -> Text:
    return column(counts, "{:,}".format)


def f_name(beta: float) -> str:
    return _("F{beta}", beta="∞" if np.isinf(beta) else f"{beta:g}")


def score_grid(rows: Mapping[str, Counts], beta: float, note: str) -> Grid:
    def cells(own: Counts) -> list[Text]:
        rates = own.accuracy, own.precision, own.recall, own.specificity, own.f_beta(beta)
        return [whole(own.mistakes), *(column(rate, share) for rate in rates)]

    names = _("Misclassified"), _("Accuracy"), _("Precision"), _("Recall"), _("Specificity")
    body = [(name, cells(own)) for name, own in rows.items()]
    return Grid(["", *names, f_name(beta)], body, with_reasons(note, *rows.values()))


def with_reasons(note: str, *counts: Counts) -> Text:
    """The note, and in each frame the reason for any score that is undefined."""
    undefined = np.zeros((max(own.tp.size for own in counts), len(UNDEFINED)), dtype=bool)
    for own in counts:
        undefined |= np.isnan(np.column_stack([getattr(own, score) for score in UNDEFINED]))
    reasons = list(UNDEFINED.values())
    notes = [sentences(note, *(reasons[k] for k in np.flatnonzero(frame))) for frame in undefined]
    return notes[0] if len(notes) == 1 else Frames(notes)


def matrix_grid(
    matrix: Tally, labels: tuple[str, ...], *, shares: bool = False, pick: bool = False
) -> Grid:
    """`matrix` has the shape (actual, predicted), or (frames, actual, predicted)."""
    classes = range(len(labels))
    frames = matrix.reshape(-1, len(labels), len(labels))
    with np.errstate(invalid="ignore"):
        of_class = frames / frames.sum(axis=2, keepdims=True)

    def cell(actual: int, predicted: int) -> Cell:
        colour, part = RIGHT if actual == predicted else WRONG, of_class[:, actual, predicted]
        tints = DEEPEST_TINT * np.nan_to_num(part)
        return Cell(
            column(part, _percent) if shares else whole(frames[:, actual, predicted]),
            CELLS[actual][predicted] if len(labels) == 2 else "",
            column(tints, lambda tint: f"background:{style.tint(colour, tint)}"),
            f"{actual},{predicted}" if pick else "",
        )

    head = ["", *(_("Predicted: {label}", label=label) for label in labels)]
    rows = [(_("Actual: {label}", label=labels[a]), [cell(a, p) for p in classes]) for a in classes]
    note = sentences(
        _("Shares of each actual class.") if shares else "",
        _("Click a cell for its rows.") if pick else "",
    )
    kind = "matrix two" if len(labels) == 2 else "matrix"
    return Grid(head, rows, note, _("Confusion matrix"), kind)


def _percent(part: float) -> str:
    return _("no rows") if np.isnan(part) else f"{part:.1%}"
