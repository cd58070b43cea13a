"""Which mistakes a classifier makes, whoever built it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.scoring.metrics import Counts, average, confusion_matrix
from core.scoring.thresholds import PROBABILITIES, counts_at, curves
from core.wording import counted, share, typed

from ..charts import style
from ..charts.style import UNIT, VALID, axis, line
from ..live import Chart, Frames, Grid, View
from .matrices import f_name, matrix_grid, score_grid

CURVE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Scored:
    """Rows with a true class, and either a score for the positive class or a predicted class."""

    labels: tuple[str, ...]
    y: Ints
    values: Any  # scores if there are thresholds, else positions in `labels`
    thresholds: Floats | None
    commonest: int  # the baseline's answer
    rows: str  # which rows these are

    @classmethod
    def of(cls, labels: tuple[str, ...], y: Ints, p: Floats, seen: Ints, rows: str) -> "Scored":
        """From probabilities of shape (classes, rows). `seen` holds the training rows' classes."""
        commonest = int(np.bincount(seen).argmax())
        if len(labels) == 2:
            return cls(labels, y, p[1], PROBABILITIES, commonest, rows)
        return cls(labels, y, p.argmax(axis=0), None, commonest, rows)

    def predicted(self, index: int) -> Any:
        return self.values if self.thresholds is None else self.values >= self.thresholds[index]

    @property
    def baseline(self) -> tuple[str, Ints]:
        name = f'Baseline (always "{self.labels[self.commonest]}")'
        return name, np.full(len(self.y), self.commonest)


def view(scored: Scored, beta: float, shares: bool, *, pick: bool = True) -> View:
    if len(scored.labels) > 2:
        return _many_classes(scored, beta, shares, pick)
    y, positive, (baseline, always) = scored.y, scored.labels[1], scored.baseline
    if scored.thresholds is None:
        counts, charts, openings = counts_at(y, scored.values, np.ones(1)), [], ["The"]
    else:
        counts = counts_at(y, scored.values, scored.thresholds)
        show = "{:.2f}".format if scored.thresholds is PROBABILITIES else typed
        charts = _curves(scored, counts)
        openings = [f"At threshold {show(t)}, the" for t in scored.thresholds]
    sentences = [
        f"{opening} model gets {fp + fn:,} of {len(y):,} {scored.rows} wrong: it misses {fn:,} of "
        f'the {y.sum():,} that are "{positive}", and raises {counted(fp, "false alarm")}.'
        for opening, fp, fn in zip(openings, counts.fp, counts.fn, strict=True)
    ]
    rows = {"Model": counts, baseline: counts_at(y, always, np.ones(1))}
    table = score_grid(rows, beta, f'For the class "{positive}", on {len(y):,} {scored.rows}.')
    matrix = matrix_grid(counts, scored.labels, shares=shares, pick=pick)
    return View(Frames(sentences), [matrix, *charts, table], "short", {"counts": counts})


def _curves(scored: Scored, at: Counts) -> list[Chart]:
    found, positives = curves(scored.y, scored.values), float(scored.y.mean())
    if not 0 < positives < 1:
        return []
    drawn, along = found.counts, found.counts.recall + 1 - found.counts.specificity
    if len(along) > CURVE_POINTS:  # evenly along the curve: a rare class rises in few thresholds
        places = np.searchsorted(along, np.linspace(0, 2, CURVE_POINTS))
        drawn = drawn[np.unique(places.clip(max=len(along) - 1))]
    roc = [
        style.guide("Chance", [0, 1], [0, 1]),
        line("Model", 1 - drawn.specificity, drawn.recall, VALID),
        style.rider(1 - at.specificity, at.recall),
    ]
    precision = [
        style.guide("Chance", [0, 1], [positives] * 2),
        line("Model", drawn.recall, drawn.precision, VALID),
        style.rider(at.recall, at.precision),
    ]
    area = f"Area under it (AUC) {share(found.auc)}; chance gives 0.5."
    mean = f"Average precision {share(found.average_precision)}; chance gives {share(positives)}."
    recall = axis("recall", UNIT)
    return [
        Chart("ROC curve", roc, axis("false positive rate", UNIT), recall, area),
        Chart("Precision against recall", precision, recall, axis("precision", UNIT), mean),
    ]


def _many_classes(scored: Scored, beta: float, shares: bool, pick: bool) -> View:
    labels, n, (baseline, guesses) = scored.labels, len(scored.y), scored.baseline
    matrix, always = (confusion_matrix(scored.y, p, len(labels)) for p in (scored.values, guesses))
    support, accuracy = matrix.sum(axis=1), share(matrix.trace() / n)
    scores, chance = (
        [c.precision, c.recall, c.f_beta(beta)] for c in map(Counts.per_class, (matrix, always))
    )

    def averages(of: list[Floats], weights: Any = 1) -> list[str]:
        return [*(share(average(values, weights)) for values in of), ""]

    rows = [
        *((c, [*(share(s[k]) for s in scores), f"{support[k]:,}"]) for k, c in enumerate(labels)),
        ("Macro average (classes count equally)", averages(scores)),
        ("Weighted average (by rows)", averages(scores, support)),
        ("Micro average (equals accuracy)", [accuracy, accuracy, accuracy, f"{n:,}"]),
        (f"{baseline}, macro average", averages(chance)),
    ]
    note = (
        f"On {n:,} {scored.rows}. A class that is never predicted, or never occurs, has undefined "
        "scores, which the averages leave out."
    )
    table = Grid(["", "Precision", "Recall", f_name(beta), "Rows"], rows, note)
    recall = style.bars("Recall", labels, scores[1], VALID)
    axes = style.label_axis("", labels), axis("recall", (0, 1.02))
    chart = Chart("Recall of each class", [recall], *axes)

    wrong = matrix - np.diag(matrix.diagonal())
    actual, predicted = np.unravel_index(wrong.argmax(), wrong.shape)
    sentence = (
        f"The model gets {wrong.sum():,} of {n:,} {scored.rows} wrong: accuracy {accuracy}, "
        f"against the baseline's {share(always.trace() / n)}."
    )
    if wrong.any():
        sentence += f' Most often it takes "{labels[actual]}" for "{labels[predicted]}".'
    grid = matrix_grid(matrix, labels, shares=shares, pick=pick)
    return View(sentence, [grid, chart, table], "short")
