"""The confusion matrix page: a fitted model's mistakes, the accuracy trap, and costs."""

from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.experiments.prevalence import POSITIVES, ROWS, expected_counts
from core.families import Model
from core.scoring.metrics import Counts, ratio
from core.scoring.thresholds import PROBABILITIES, cheapest, cost_per_row, counts_at
from core.selection.out_of_fold import out_of_fold
from core.tables.task import Task
from core.wording import number, share

from ..charts.style import BASELINE, INK, SERIES, TRAIN, UNIT, VALID, dots, padded
from ..charts.tuning import LOWEST, Scale, curves_chart
from ..live import Chart, Frames, Grid, Text, View, column
from .classes import Scored
from .matrices import matrix_grid, score_grid, with_reasons

NO_AND_YES = ("no", "yes")
PREVALENCES = POSITIVES / ROWS


def validated(task: Task, model: Model) -> tuple[Scored, Ints]:
    """The validation rows' predictions, and those rows' positions in the table."""
    train, valid = task.holdout()
    p = out_of_fold(task, model.fit, [(train, valid)]).predicted
    scored = Scored.of(task.labels, task.y[valid], p, task.y[train], "validation rows")
    return scored, task.positions[valid]


def one_in(prevalence: float) -> str:
    return f"{prevalence * 1000:.0f} in 1,000"


def accuracy_trap() -> View:
    lazy = expected_counts(POSITIVES, recall=0, specificity=1)
    real = expected_counts(POSITIVES, recall=0.9, specificity=0.9)
    ticks = {0.001: "0.1%", 0.01: "1%", 0.1: "10%", 0.5: "50%"}
    scale = Scale.logarithmic("share of rows that are positive", PREVALENCES, ticks)

    def chart(title: str, score: str) -> Chart:
        curves = {
            'Always "no"': (BASELINE, getattr(lazy, score)),
            "A real test": (SERIES[0], getattr(real, score)),
        }
        return curves_chart(title, scale, curves, score, UNIT)

    outcomes = {1: "beats", 0: "ties with", -1: "loses to"}
    sentences = [
        f'When {one_in(p)} are positive, always answering "no" has accuracy {share(a)} and recall '
        f"0. That {outcomes[np.sign(a - b)]} a real test, which has accuracy {share(b)} and finds "
        "9 positives in 10."
        for p, a, b in zip(PREVALENCES, lazy.accuracy, real.accuracy, strict=True)
    ]
    rows = {'Always "no"': lazy, "A real test (right 9 times in 10)": real}
    panels = (
        replace(matrix_grid(lazy, NO_AND_YES), title='Always answering "no"'),
        chart("Accuracy is fooled", "accuracy"),
        chart("Recall is not", "recall"),
        score_grid(rows, 1, f'For the class "yes", among {ROWS:,} made-up rows.'),
    )
    return View(Frames(sentences), panels, "short")


def calculator(counts: Counts) -> View:
    commoner = max(counts.tp + counts.fn, counts.tn + counts.fp)
    sentence = (
        f"Of {counts.total:,} rows, {counts.fp + counts.fn:,} are misclassified. Always answering "
        f"the commoner class would have accuracy {share(ratio(commoner, counts.total))}."
    )
    note = with_reasons('The scores are for the class "yes".', counts)
    return View(sentence, [replace(matrix_grid(counts, NO_AND_YES), note=note)])


def threshold_counts(task: Task, model: Model) -> tuple[Counts, Counts]:
    """At each threshold: out of fold within the training rows, and on the validation rows."""
    part, outer = task.take(task.holdout()[0]), validated(task, model)[0]
    inner = out_of_fold(part, model.fit, part.k_folds(part.split.folds))
    tuning = counts_at(part.y[inner.rows], inner.predicted[1], PROBABILITIES)
    return tuning, counts_at(outer.y, outer.values, PROBABILITIES)


def costs(counts: tuple[Counts, Counts], labels: tuple[str, ...], fp: float, fn: float) -> View:
    """`fp` and `fn` are what one false positive and one false negative cost."""
    tuning, judged = (cost_per_row(c, false_positive=fp, false_negative=fn) for c in counts)
    best, usual, (train, valid) = cheapest(tuning), len(PROBABILITIES) // 2, counts
    curves = {"Training rows, out of fold": (TRAIN, tuning), "Validation": (VALID, judged)}
    scale, limits = Scale.even("threshold", PROBABILITIES), padded([0], tuning, judged)
    note = "The threshold is chosen on the training curve, so the validation rows judge it fairly."
    chart = curves_chart("Expected cost", scale, curves, "cost per row", limits, note)
    chart.traces.append(dots("Recommended", PROBABILITIES[[best]], tuning[[best]], INK, **LOWEST))

    def cells(c: Counts) -> list[Text]:
        cost = cost_per_row(c, false_positive=fp, false_negative=fn)
        return [*(column(n, "{:,}".format) for n in (c.fp, c.fn)), column(cost, _cost)]

    # The baseline too is chosen on the training rows: call everything positive, or nothing.
    everything, all_in = bool(train.fp[0] * fp < train.tp[0] * fn), valid[0]
    always = all_in if everything else Counts(tn=all_in.fp, fp=0, fn=all_in.tp, tp=0)
    table = Grid(
        ["On the validation rows", "False positives", "False negatives", "Cost per row"],
        [
            (column(PROBABILITIES, "Slider: {:.2f}".format), cells(valid)),
            (f"Recommended: {PROBABILITIES[best]:.2f}", cells(valid[best])),
            ("The usual 0.50", cells(valid[usual])),
            (f'Baseline (always "{labels[everything]}")', cells(always)),
        ],
    )
    sentence = (
        f'Call a row "{labels[1]}" from a probability of {PROBABILITIES[best]:.2f}. On the '
        f"validation rows that costs {_cost(judged[best])} a row, against {_cost(judged[usual])} "
        "at the usual 0.50."
    )
    return View(sentence, (chart, matrix_grid(valid, labels), table), "short")


def _cost(value: float) -> str:
    return number(value, 3)
