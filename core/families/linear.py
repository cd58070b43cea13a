"""The linear models that pages and experiments start from."""

from ..tables.task import Task
from . import least_squares, logistic, ridge
from .family import Family, Terms
from .model import FamilyModel

PENALISED = {"number": ridge.FAMILY, "class": logistic.FAMILY}


def penalised_family(task: Task) -> Family:
    return PENALISED[task.kind]


def plain_model(task: Task, *, standardize: bool = True) -> FamilyModel:
    """The linear model as scikit-learn fits it by default."""
    if task.classify:
        return FamilyModel(logistic.FAMILY, 1.0, Terms(standardize=standardize))
    return FamilyModel(least_squares.FAMILY, 1)
