"""The confusion matrix page: a fitted model's mistakes, the accuracy trap, and costs."""

from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.experiments.prevalence import POSITIVES, ROWS, expected_counts
from core.metrics import Counts, ratio
from core.task import Model, Task
from core.thresholds import PROBABILITIES, cheapest, cost_per_row, counts_at
from core.validation import model_predictor, out_of_fold
from core.wording import number, share

from ..charts import style
from ..charts.style import BASELINE, INK, TRAIN, VALID, axis, dots, padded
from ..charts.tuning import Scale, error_lines
from ..live.view import Chart, Frames, Grid, View
from .classes import Scored, as_matrices, matrix_grid, score_grid

NO_AND_YES = ("no", "yes")
PREVALENCES = POSITIVES[::-1] / ROWS


def validated(task: Task, model: Model) -> tuple[Scored, Ints]:
    """The validation rows' predictions, and those rows' positions in the table."""
    train, valid = task.holdout()
    p = model_predictor(task, model)(train, valid)
    return Scored.of(
        task.labels, task.y[valid], p, task.y[train], "validation rows"
    ), task.positions[valid]


def one_in(prevalence: float) -> str:
    return f"{prevalence * 1000:.0f} in 1,000"


def accuracy_trap() -> View:
    lazy = expected_counts(POSITIVES[::-1], recall=0, specificity=1)
    real = expected_counts(POSITIVES[::-1], recall=0.9, specificity=0.9)
    ticks = [0.001, 0.01, 0.1, 0.5]
    x = np.log10(PREVALENCES)
    scale = Scale(
        PREVALENCES,
        x,
        axis(
            "share of rows that are positive",
            padded(x),
            tickvals=np.log10(ticks),
            ticktext=[f"{t * 100:g}%" for t in ticks],
        ),
    )
    limits = (-0.04, 1.04)
    charts = [
        Chart(
            title,
            error_lines(
                scale,
                {
                    'Always "no"': (BASELINE, getattr(lazy, score)),
                    "A real test": (style.SERIES[0], getattr(real, score)),
                },
                limits,
            ),
            style.layout(scale.axis, axis(score, limits)),
        )
        for title, score in [("Accuracy is fooled", "accuracy"), ("Recall is not", "recall")]
    ]
    sentences = [
        f'When {one_in(p)} are positive, always answering "no" has accuracy {share(a)} and recall 0. '
        f"That {'beats' if a > b else 'ties with' if a == b else 'loses to'} a real test, which has accuracy {share(b)} and finds 9 positives in 10."
        for p, a, b in zip(PREVALENCES, lazy.accuracy, real.accuracy, strict=True)
    ]
    note = f'For the class "yes", among {ROWS:,} made-up rows.'
    panels = [matrix_grid(as_matrices(lazy), NO_AND_YES, title='Always answering "no"'), *charts]
    return View(
        Frames(sentences),
        [
            *panels,
            score_grid({'Always "no"': lazy, "A real test (right 9 times in 10)": real}, 1, note),
        ],
        "short",
    )


def calculator(counts: Counts) -> View:
    commoner = max(counts.tp + counts.fn, counts.tn + counts.fp)
    sentence = (
        f"Of {counts.total:,} rows, {counts.fp + counts.fn:,} are misclassified. Always answering the "
        f"commoner class would have accuracy {share(ratio(commoner, counts.total))}."
    )
    note = score_grid({"": counts}, 1, 'The scores are for the class "yes".').note
    return View(sentence, [replace(matrix_grid(as_matrices(counts), NO_AND_YES), note=note)])


def threshold_counts(task: Task, model: Model) -> tuple[Counts, Counts]:
    """At each threshold: out of fold within the training rows, and on the validation rows."""
    part = task.take(task.holdout()[0]).resplit(leave_one_out=False)
    part = part.resplit(folds=min(part.split.folds, part.most_folds))
    inner, outer = (
        out_of_fold(part, part.folds(), model_predictor(part, model)),
        validated(task, model)[0],
    )
    assert outer.score is not None
    return counts_at(part.y[inner.rows], inner.predicted[1], PROBABILITIES), counts_at(
        outer.y, outer.score, PROBABILITIES
    )


def costs(
    counts: tuple[Counts, Counts],
    labels: tuple[str, ...],
    false_positive: float,
    false_negative: float,
) -> View:
    tuning, judged = (
        cost_per_row(c, false_positive=false_positive, false_negative=false_negative)
        for c in counts
    )
    best, valid = cheapest(tuning), counts[1]
    scale, limits = Scale.even("threshold", PROBABILITIES), padded([0], tuning, judged)
    curves = {"Training rows, out of fold": (TRAIN, tuning), "Validation": (VALID, judged)}
    mark = dots("Recommended", PROBABILITIES[[best]], tuning[[best]], INK, symbol="star", size=13)
    chart = Chart(
        "Expected cost",
        [*error_lines(scale, curves, limits), mark],
        style.layout(scale.axis, axis("cost per row", limits)),
        "The threshold is chosen on the training curve, so the validation rows can judge it fairly.",
    )

    def row(name: str, i: int) -> list[str]:
        return [name, f"{valid.fp[i]:,}", f"{valid.fn[i]:,}", number(judged[i], 3)]

    # The baseline too is chosen on the training rows: call everything positive, or nothing.
    negatives, positives = valid.fp[0], valid.tp[0]
    everything = counts[0].fp[0] * false_positive < counts[0].tp[0] * false_negative
    fp, fn = (negatives, 0) if everything else (0, positives)
    always = number((fp * false_positive + fn * false_negative) / (negatives + positives), 3)
    slider = zip(*(row(f"Slider: {t:.2f}", i) for i, t in enumerate(PROBABILITIES)), strict=True)
    table = Grid(
        "",
        ["On the validation rows", "False positives", "False negatives", "Cost per row"],
        [
            [Frames(column) for column in slider],
            row(f"Recommended: {PROBABILITIES[best]:.2f}", best),
            row("The usual 0.50", 50),
            [f'Baseline (always "{labels[int(everything)]}")', f"{fp:,}", f"{fn:,}", always],
        ],
    )
    sentence = (
        f'Call a row "{labels[1]}" from a probability of {PROBABILITIES[best]:.2f}. On the validation rows that costs '
        f"{number(judged[best], 3)} a row, against {number(judged[50], 3)} at the usual 0.50."
    )
    return View(sentence, [chart, matrix_grid(as_matrices(valid), labels), table], "short")
