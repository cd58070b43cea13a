"""A scikit-learn script, with the cleaned table beside it, that repeats models' scores.

Users' text reaches the script only through repr(), so it cannot become code.
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from string import Template

import numpy as np
import pandas as pd

from ..arrays import Fold
from ..families import Model
from ..scoring.losses import METRICS
from ..tables.task import Task
from .source import Source
from .spreadsheet import to_csv

SCRIPT = Template('''\
"""Repeats Foldwise's scores. Needs pandas and scikit-learn 1.9 or later."""

$preamble


FEATURES = $features
TEXTS = $texts
TARGET, FOLD = $target, $fold

# Dates are days since 1970. Text that a spreadsheet would run starts with an apostrophe.
table = pd.read_csv(
    Path(__file__).with_name("table.csv"),
    header=0,
    names=[*FEATURES, TARGET, FOLD],
    dtype=dict.fromkeys(TEXTS, str),
    keep_default_na=False,
    na_values=[""],
)
for name in TEXTS:
    table[name] = table[name].str.removeprefix("'")
X, y, fold = table[FEATURES], table[TARGET], table[FOLD]

MODELS = {
$models
}


def report(name, model):
    """Fit the model once for each fold, and print its mean error on the rows held out."""
    errors = []
    for k in range(1, fold.max() + 1):
        train, valid = fold $trains k, fold == k
        fitted = clone(model).fit(X[train], y[train])
$score
    print(f"{name}: $metric {np.mean(errors):.8g}")


for name, model in MODELS.items():
    report(name, model)

# The chosen model, fitted to every row and ready to predict.
final = clone(MODELS[$chosen]).fit(X, y)
''')
IMPORTS = (
    "from pathlib import Path",
    "import numpy as np",
    "import pandas as pd",
    "from sklearn import metrics",
    "from sklearn.base import clone",
)
MSE = """\
        errors.append(metrics.mean_squared_error(y[valid], fitted.predict(X[valid])))"""
LOG_LOSS = """\
        labels = sorted(y.unique())  # one that the training rows lack has probability 0
        p = pd.DataFrame(fitted.predict_proba(X[valid]), columns=fitted.classes_)
        p = p.reindex(columns=labels, fill_value=0)
        errors.append(metrics.log_loss(y[valid], p, labels=labels))"""


def script_bundle(
    task: Task, folds: Sequence[Fold], models: Mapping[str, Model], chosen: str
) -> bytes:
    """A zip of reproduce.py and table.csv. `chosen` names one of the models."""
    table = _table(task, folds)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        bundle.writestr("reproduce.py", _script(task, models, chosen, fold=table.columns[-1]))
        bundle.writestr("table.csv", to_csv(table))
    return file.getvalue()


def _table(task: Task, folds: Sequence[Fold]) -> pd.DataFrame:
    target = np.array(task.labels, dtype=object)[task.y] if task.classify else task.y
    numbers = np.zeros(len(task), int)  # forward in time, the earliest rows only ever train
    for number, (_, valid) in enumerate(folds, start=1):
        numbers[valid] = number
    fold = "fold"
    while fold in (*task.features.names, task.target):
        fold += "_"
    added = pd.DataFrame({task.target: target, fold: numbers})
    return pd.concat([task.features.frame(), added], axis=1)


def _script(task: Task, models: Mapping[str, Model], chosen: str, fold: str) -> str:
    source = Source()
    entries = [
        f"    {name!r}: {source.expression(model.estimator(task), depth=1)},"
        for name, model in models.items()
    ]
    texts = list(task.features.category_names)
    if task.classify:
        texts.append(task.target)
    return SCRIPT.substitute(
        preamble=source.preamble(*IMPORTS),
        features=source.expression(list(task.features.names)),
        texts=source.expression(texts),
        target=repr(task.target),
        fold=repr(fold),
        models="\n".join(entries),
        trains="<" if task.scheme == "forward" else "!=",
        score=LOG_LOSS if task.classify else MSE,
        metric=METRICS[task.loss].label,
        chosen=repr(chosen),
    )
