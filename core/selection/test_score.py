"""A model's score on the test rows, after one fit to all the other rows."""

from dataclasses import dataclass

from ..arrays import Floats
from ..families import Model
from ..families.baseline import BASELINE
from ..scoring.decision import called
from ..scoring.intervals import Interval, mean_interval, share_interval
from ..scoring.losses import METRICS, metric_names
from ..tables.duplicates import copied_rows
from ..tables.test_rows import WithTestRows
from .detections import Detections, detections
from .out_of_fold import OutOfFold, out_of_fold


@dataclass(frozen=True)
class TestScore:
    model: str  # its label
    scored: OutOfFold  # its predictions for the test rows
    training_rows: int
    errors: dict[str, Interval]  # by metric, each with its 95% interval
    baseline_errors: dict[str, float]
    copies: int  # test rows with an exact copy among the training rows
    notes: tuple[str, ...]  # what is blank, unreadable or unseen among the test rows
    threshold: float | None  # between two classes
    detections: Detections | None  # at that threshold

    @property
    def metric(self) -> str:
        """The one to give first."""
        return self.scored.task.metric


def score_test_rows(rows: WithTestRows, model: Model, threshold: float | None = None) -> TestScore:
    """Of two classes, the error rate is that at `threshold`, or else of the likelier class."""
    task, folds = rows.task, [rows.fold]
    scored = out_of_fold(task, model.fit, folds)
    baseline = out_of_fold(task, BASELINE.fit, folds)
    metrics = metric_names(for_classes=task.classify)
    losses = {name: scored.losses(name) for name in metrics}
    if threshold is not None:
        losses["error_rate"] = (called(scored.predicted, threshold) != scored.actual).astype(float)
    return TestScore(
        model=model.label,
        scored=scored,
        training_rows=len(rows.fold[0]),
        errors={name: _interval(losses[name], name) for name in metrics},
        baseline_errors={name: float(baseline.errors(name)[0]) for name in metrics},
        copies=copied_rows([*task.features.columns.values(), task.y], folds),
        notes=rows.notes,
        threshold=threshold,
        detections=None if threshold is None else detections(scored, threshold),
    )


def _interval(losses: Floats, metric: str) -> Interval:
    if metric == "error_rate":
        return share_interval(int(losses.sum()), len(losses))
    mean, power = mean_interval(losses), METRICS[metric].power
    return Interval(mean.value**power, mean.low**power, mean.high**power)
