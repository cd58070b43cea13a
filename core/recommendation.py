"""The verdict, for a caller's own frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.model_selection import LeaveOneOut
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from .arrays import Floats, Fold, as_column
from .diagnosis import Finding, diagnose
from .errors import InputError
from .explanation.importance import importance
from .explanation.unseen import unseen_folds
from .limits import Limits
from .prediction.conformal import ConformalIntervals
from .prediction.intervals import USUAL_COVERAGE, calibrate, check_coverage
from .selection.refusals import check_task
from .selection.verdict import Verdict, decide
from .tables.columns import TaskKind
from .tables.features import features_like
from .tables.given import CrossValidator, Rows, given_folds
from .tables.given_frame import frame_task, named_frame
from .tables.task import Task
from .text import _


@dataclass(frozen=True)
class Recommendation:
    model: BaseEstimator  # fitted to all the rows
    error: float  # the RMSE or log loss to expect on new rows
    baseline_error: float
    findings: list[Finding]
    verdict: Verdict  # every model that was compared
    columns: pd.Index  # of X

    @cached_property
    def importance(self) -> pd.Series:
        """By column of X: the rise in the error on unseen rows when it is shuffled.

        It is computed on first use. A column that the model leaves out has 0.
        """
        verdict = self.verdict
        found = importance(unseen_folds(verdict.task, verdict.chosen.model, verdict.folds))
        rises = dict(zip(found.columns, found.mean, strict=True))
        values = [rises.get(str(name), 0.0) for name in self.columns]
        return pd.Series(values, self.columns, name="importance").sort_values(
            ascending=False, kind="stable"
        )

    def interval(self, X: Rows, coverage: float = USUAL_COVERAGE) -> tuple[Floats, Floats]:
        """For a number: the bounds that hold this share of the true values of new rows."""
        task = self.verdict.task
        if task.classify:
            raise InputError(_("Only a number has intervals. For a class, use predict_proba."))
        check_coverage(self.verdict.chosen.scored, coverage)
        rows = features_like(task.features, named_frame(X)).frame()
        predicted = self.model.predict(X)
        expected_miss = self._intervals.expected_miss(rows, predicted)
        return self._intervals.bounds(predicted, expected_miss, coverage)

    @cached_property
    def _intervals(self) -> ConformalIntervals:
        return calibrate(self.verdict.chosen.scored)


def recommend(
    X: Rows, y: ArrayLike, *, task: TaskKind | None = None, cv: CrossValidator | None = None
) -> Recommendation:
    """Search across model families, and fit the model that the Verdict page would recommend.

    >>> x = np.linspace(0, 10, 40)
    >>> found = recommend(pd.DataFrame({"x": x}), 3 * x - 4)
    >>> found.model.predict(pd.DataFrame({"x": [5.0]})).round(2).tolist()
    [11.0]
    """
    target = as_column(y, "y")
    given, frame = frame_task(X, target, task)
    check_task(given, Limits())
    if given.classify and target.dtype.kind == "f" and (target % 1).any():
        raise InputError(_('Classes cannot be fractions. Give y as text, or pass task="number".'))
    verdict = _decide(given, cv)

    model = verdict.chosen.model.estimator(given)
    if not (isinstance(X, pd.DataFrame) and all(isinstance(name, str) for name in X)):
        model = make_pipeline(FunctionTransformer(named_frame), model)
    model.fit(X, target.to_numpy() if given.classify else given.y)
    findings = diagnose(verdict, frame)
    columns = X.columns if isinstance(X, pd.DataFrame) else pd.RangeIndex(frame.shape[1] - 1)
    error, baseline_error = verdict.expected.value, verdict.baseline.error
    return Recommendation(model, error, baseline_error, findings, verdict, columns)


def _decide(task: Task, cv: CrossValidator | None) -> Verdict:
    if cv is None:
        return decide(task)
    if isinstance(cv, LeaveOneOut):
        return decide(task.resplit(leave_one_out=True))
    count, pairs = given_folds(cv, task)
    check_task(task.resplit(folds=count), Limits())
    folds = list(pairs)
    return decide(task.resplit(scheme=_scheme(folds), folds=len(folds)), folds=folds)


def _scheme(folds: Sequence[Fold]) -> str:
    """What the folds say about the rows' order, which decides how they are resampled."""
    if all(train.max() < valid.min() for train, valid in folds):
        return "forward"
    if all(np.ptp(valid) == len(valid) - 1 for _train, valid in folds):
        return "ordered"
    return "shuffled"
