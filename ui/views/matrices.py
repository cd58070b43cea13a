"""Confusion matrices and their scores, as tables."""

import numpy as np

from core.arrays import Ints
from core.scoring.metrics import Counts, ratio
from core.wording import share

from ..charts import style
from ..live import Cell, Grid, Text, column

CELLS = (("TN, true negative", "FP, false positive"), ("FN, false negative", "TP, true positive"))
UNDEFINED = {
    "precision": " Precision is undefined: nothing was predicted positive.",
    "recall": " Recall is undefined: no row is positive.",
    "specificity": " Specificity is undefined: no row is negative.",
}


def f_name(beta: float) -> str:
    return "F∞" if np.isinf(beta) else f"F{beta:g}"


def score_grid(rows: dict[str, Counts], beta: float, note: str) -> Grid:
    def cells(c: Counts) -> list[Text]:
        rates = c.accuracy, c.precision, c.recall, c.specificity, c.f_beta(beta)
        return [column(c.fp + c.fn, "{:,}".format), *(column(rate, share) for rate in rates)]

    head = ["", "Misclassified", "Accuracy", "Precision", "Recall", "Specificity", f_name(beta)]
    return Grid(head, [(n, cells(c)) for n, c in rows.items()], with_reasons(note, *rows.values()))


def with_reasons(note: str, *counts: Counts) -> Text:
    """The note, and in each frame the reason for any score that is undefined."""
    notes = np.full(max(np.size(c.tp) for c in counts), note, dtype=object)
    for score, reason in UNDEFINED.items():
        undefined = sum(np.isnan(getattr(c, score)) for c in counts)
        notes += np.where(undefined, reason, "").astype(object)
    return column(notes, str)


def matrix_grid(
    matrix: Counts | Ints, labels: tuple[str, ...], *, shares: bool = False, pick: bool = False
) -> Grid:
    """From counts, which may have frames, or from one matrix with a row for each actual class."""
    if isinstance(matrix, Counts):
        matrix = np.stack([matrix.tn, matrix.fp, matrix.fn, matrix.tp], axis=-1)
    frames, two = matrix.reshape(-1, len(labels), len(labels)), len(labels) == 2
    of_class = ratio(frames, frames.sum(axis=2, keepdims=True))

    def cell(i: int, j: int) -> Cell:
        colour, part = style.TEST if i == j else style.SERIES[2], of_class[:, i, j]
        text = column(part, _percent) if shares else column(frames[:, i, j], "{:,}".format)
        tint = column(np.nan_to_num(part), lambda v: f"background:{style.tint(colour, 0.55 * v)}")
        return Cell(text, CELLS[i][j] if two else "", tint, f"{i},{j}" * pick)

    return Grid(
        ["", *(f"Predicted: {label}" for label in labels)],
        [(f"Actual: {a}", [cell(i, j) for j in range(len(labels))]) for i, a in enumerate(labels)],
        "Shares of each actual class. " * shares + "Click a cell for its rows." * pick,
        "Confusion matrix",
        "matrix two" if two else "matrix",
    )


def _percent(part: float) -> str:
    return "no rows" if np.isnan(part) else f"{part:.1%}"
