"""Which mistakes a classifier makes, whoever built it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.metrics import Counts, average, confusion_matrix, ratio
from core.thresholds import PROBABILITIES, counts_at, curves
from core.wording import share

from .. import escape
from ..charts import style
from ..charts.style import BASELINE, VALID, axis, line
from ..live.view import Cell, Chart, Frames, Grid, Text, View

CELLS = (("TN, true negative", "FP, false positive"), ("FN, false negative", "TP, true positive"))
UNIT = (-0.03, 1.03)


@dataclass(frozen=True, eq=False)
class Scored:
    """Rows with a true class, and either a score for the positive class or a predicted class."""

    labels: tuple[str, ...]
    y: Ints
    score: Floats | None
    thresholds: Floats | None
    guess: Ints | None
    commonest: int  # the baseline's answer
    rows: str  # which rows these are

    @classmethod
    def of(cls, labels: tuple[str, ...], y: Ints, p: Floats, seen: Ints, rows: str) -> "Scored":
        """From probabilities of shape (classes, rows). `seen` holds the training rows' classes."""
        commonest = int(np.bincount(seen).argmax())
        if len(labels) == 2:
            return cls(labels, y, p[1], PROBABILITIES, None, commonest, rows)
        return cls(labels, y, None, None, p.argmax(axis=0), commonest, rows)

    def predicted(self, index: int) -> Any:
        if self.score is None or self.thresholds is None:
            return self.guess
        return (self.score >= self.thresholds[index]).astype(np.intp)


def f_name(beta: float) -> str:
    return "F∞" if np.isinf(beta) else f"F{beta:g}"


def view(scored: Scored, beta: float, shares: bool, *, pick: bool = True) -> View:
    if len(scored.labels) > 2:
        return _many_classes(scored, beta, shares, pick)
    if scored.score is None or scored.thresholds is None:
        counts, charts, openings = counts_at(scored.y, scored.predicted(0), np.ones(1)), [], ["The"]
    else:
        counts = counts_at(scored.y, scored.score, scored.thresholds)
        charts = _curves(scored, scored.score, counts)
        openings = [f"At threshold {t:.4g}, the" for t in scored.thresholds]
    sentences = [
        f"{opening} model gets {c.fp + c.fn:,} of {len(scored.y):,} {scored.rows} wrong: it misses {c.fn:,} of the "
        f'{c.fn + c.tp:,} that are "{scored.labels[1]}", and raises {c.fp:,} false alarm{"s" * int(c.fp != 1)}.'
        for opening, c in zip(openings, (counts[i] for i in range(len(openings))), strict=True)
    ]
    always = counts_at(scored.y, np.full(len(scored.y), scored.commonest), np.ones(1))
    rows = {"Model": counts, f'Baseline (always "{scored.labels[scored.commonest]}")': always}
    table = score_grid(rows, beta, f'For the class "{scored.labels[1]}", on the {scored.rows}.')
    matrix = matrix_grid(as_matrices(counts), scored.labels, shares=shares, pick=pick)
    return View(Frames(sentences), [matrix, *charts, table], "short", {"counts": counts})


def as_matrices(counts: Counts) -> Ints:
    return np.stack([counts.tn, counts.fp, counts.fn, counts.tp], axis=-1).reshape(-1, 2, 2)


def _text(values: Any, show: Any = share) -> Text:
    texts = [show(value) for value in np.atleast_1d(values)]
    return texts[0] if len(texts) == 1 else Frames(texts)


def score_grid(rows: dict[str, Counts], beta: float, note: str) -> Grid:
    body = [
        [
            name,
            _text(c.fp + c.fn, "{:,}".format),
            *map(_text, (c.accuracy, c.precision, c.recall, c.specificity, c.f_beta(beta))),
        ]
        for name, c in rows.items()
    ]
    reasons = {
        "precision": " Precision is undefined: nothing was predicted positive.",
        "recall": " Recall is undefined: no row is positive.",
        "specificity": " Specificity is undefined: no row is negative.",
    }
    frames = max(np.size(c.tp) for c in rows.values())
    notes = np.full(frames, note, dtype=object)
    for score, reason in reasons.items():
        undefined = sum(np.isnan(getattr(c, score)) for c in rows.values())
        notes += np.where(undefined, reason, "").astype(object)
    head = ["", "Misclassified", "Accuracy", "Precision", "Recall", "Specificity", f_name(beta)]
    return Grid("", head, body, _text(notes, str))


def matrix_grid(
    matrices: Ints,
    labels: tuple[str, ...],
    *,
    shares: bool = False,
    pick: bool = False,
    title: str = "Confusion matrix",
) -> Grid:
    """`matrices` has the shape (frames, actual, predicted)."""
    of_class, two = ratio(matrices, matrices.sum(axis=2, keepdims=True)), len(labels) == 2

    def cell(i: int, j: int) -> Cell:
        colour, part = style.TEST if i == j else style.SERIES[2], of_class[:, i, j]
        return Cell(
            _text(part, lambda v: "no rows" if np.isnan(v) else f"{v:.1%}")
            if shares
            else _text(matrices[:, i, j], "{:,}".format),
            CELLS[i][j] if two else "",
            _text(np.nan_to_num(part), lambda v: f"background:{style.tint(colour, 0.55 * v)}"),
            f"{i},{j}" if pick else "",
        )

    rows = [
        [f"Actual: {label}", *(cell(i, j) for j in range(len(labels)))]
        for i, label in enumerate(labels)
    ]
    note = "Shares of each actual class. " * shares + "Click a cell for its rows." * pick
    return Grid(
        title,
        ["", *(f"Predicted: {label}" for label in labels)],
        rows,
        note,
        "matrix two" if two else "matrix",
    )


def _curves(scored: Scored, score: Floats, at: Counts) -> list[Chart]:
    found = curves(scored.y, score)
    every, positives = found.counts, float(scored.y.mean())
    if not 0 < positives < 1:
        return []
    # Evenly along the curve, since a rare class's whole rise may take few thresholds.
    along = every.recall + 1 - every.specificity
    drawn = (
        every[np.unique(np.searchsorted(along, np.linspace(0, 2, 400)).clip(max=len(along) - 1))]
        if len(along) > 400
        else every
    )
    roc = [
        line("Chance", [0, 1], [0, 1], BASELINE, width=1.5, dash="dash"),
        line("Model", 1 - drawn.specificity, drawn.recall, VALID),
        style.rider(1 - at.specificity, at.recall),
    ]
    precision = [
        line("Chance", [0, 1], [positives] * 2, BASELINE, width=1.5, dash="dash"),
        line("Model", drawn.recall, drawn.precision, VALID),
        style.rider(at.recall, at.precision),
    ]
    return [
        Chart(
            "ROC curve",
            roc,
            style.layout(axis("false positive rate", UNIT), axis("recall", UNIT)),
            f"Area under it (AUC) {share(found.auc)}; chance, dashed, gives 0.5.",
        ),
        Chart(
            "Precision against recall",
            precision,
            style.layout(axis("recall", UNIT), axis("precision", UNIT)),
            f"Average precision {share(found.average_precision)}; chance gives {share(positives)}.",
        ),
    ]


def _many_classes(scored: Scored, beta: float, shares: bool, pick: bool) -> View:
    labels, n = scored.labels, len(scored.y)
    matrix = confusion_matrix(scored.y, scored.predicted(0), len(labels))
    always = confusion_matrix(scored.y, np.full(n, scored.commonest), len(labels))
    support = matrix.sum(axis=1)

    def scores(of: Ints) -> list[Floats]:
        counts = Counts.per_class(of)
        return [counts.precision, counts.recall, counts.f_beta(beta)]

    accuracy, guessing = matrix.trace() / n, always.trace() / n
    rows = [
        [label, *(share(s[k]) for s in scores(matrix)), f"{support[k]:,}"]
        for k, label in enumerate(labels)
    ]
    rows += [
        ["Macro average (classes count equally)", *(share(average(s)) for s in scores(matrix)), ""],
        ["Weighted average (by rows)", *(share(average(s, support)) for s in scores(matrix)), ""],
        ["Micro average (equals accuracy)", *[share(accuracy)] * 3, f"{n:,}"],
        [
            f'Baseline (always "{labels[scored.commonest]}"), macro average',
            *(share(average(s)) for s in scores(always)),
            "",
        ],
    ]
    note = f"On the {scored.rows}."
    if np.isnan(scores(matrix)).any():
        note += " Undefined: the class was never predicted, or never occurs. Averages leave it out."
    recall = Counts.per_class(matrix).recall
    bars = {
        "type": "bar",
        "name": "Recall",
        "x": [escape.plotly(label, 16) for label in labels],
        "y": recall,
        "marker": {"color": VALID},
    }
    chart = Chart(
        "Recall of each class",
        [bars],
        style.layout(axis("", type="category"), axis("recall", (0, 1.02))),
    )
    wrong = matrix - np.diag(matrix.diagonal())
    actual, predicted = np.unravel_index(wrong.argmax(), wrong.shape)
    sentence = f"The model gets {wrong.sum():,} of {n:,} {scored.rows} wrong: accuracy {share(accuracy)}, against the baseline's {share(guessing)}."
    if wrong.any():
        sentence += f' Most often it takes "{labels[actual]}" for "{labels[predicted]}".'
    table = Grid("", ["", "Precision", "Recall", f_name(beta), "Rows"], rows, note)
    return View(
        sentence,
        [matrix_grid(matrix[None], labels, shares=shares, pick=pick), chart, table],
        "short",
    )
