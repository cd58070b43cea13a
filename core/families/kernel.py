"""Ridge or logistic regression on a Gaussian kernel's features: a line plus a smooth curve."""

from dataclasses import replace

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from ..arrays import Floats
from ..tables.encoding import Encoder
from ..tables.features import Features, as_features
from ..tables.task import Task
from ..text import _
from .family import Cost, Family, Hyperparameter, Terms, decades
from .linear import penalised_family
from .logistic import converged
from .path import Path
from .pipelines import prepared, prepared_rows
from .steps.bumps import Bumps

BUMPS = 200
CLASS_WEIGHTS = 100  # on bumps, over all classes: a logistic fit takes many passes
FEWEST_BUMPS = 10
UNSCALED = Terms(standardize=False)
SETUP_SECONDS = 0.015
BUMP_SECONDS = 2e-8  # for each row and bump


def _bumps(task: Task) -> int:
    return max(CLASS_WEIGHTS // (len(task.labels) - 1), FEWEST_BUMPS) if task.classify else BUMPS


def _expansion(task: Task) -> Pipeline:
    return prepared(task.features, Bumps(_bumps(task)), StandardScaler())


def _penalties(task: Task, alphas: Floats) -> Floats:
    return 1 / alphas if task.classify else alphas


class Expanded(Path):
    def __init__(self, training: Task, alphas: Floats) -> None:
        self.expansion, self.encoder = _expansion(training), Encoder(training.features)
        expanded = as_features(self.expansion.fit_transform(training.features.frame()))
        self.linear = penalised_family(training).path(
            replace(training, features=expanded), _penalties(training, alphas), UNSCALED, None
        )

    def predict(self, features: Features) -> Floats:
        expanded = self.expansion[-1].transform(
            prepared_rows(self.expansion, self.encoder, features)
        )
        return self.linear.predict(as_features(expanded))


def estimator(task: Task, alpha: float, terms: Terms) -> BaseEstimator:
    linear = converged(1 / alpha) if task.classify else Ridge(alpha, solver="svd")
    return make_pipeline(*_expansion(task), linear)


def path(training: Task, alphas: Floats, terms: Terms, near: Path | None) -> Path:
    return Expanded(training, alphas)


def cost(task: Task, alphas: Floats, terms: Terms) -> Cost:
    rows, bumps = len(task), min(_bumps(task), len(task))
    columns = bumps + task.features.width
    sized_alike = as_features(np.zeros((1, columns)))
    linear = penalised_family(task).cost(replace(task, features=sized_alike), alphas, UNSCALED)
    return Cost(SETUP_SECONDS + BUMP_SECONDS * rows * bumps + linear.seconds, 2 * linear.bytes)


FAMILY = Family(
    name="kernel",
    label=_("Kernel regression"),
    rank=55,
    tasks=("number", "class"),
    setting=Hyperparameter(
        key="kernel_alpha",
        label=_("alpha"),
        help=_("The penalty on large weights. More gives a smoother fit."),
        grid=decades(-5, 3),
        start=1.0,
        simpler="higher",
        scale="log",
    ),
    estimator=estimator,
    path=path,
    cost=cost,
)
