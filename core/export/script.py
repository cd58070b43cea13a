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
from ..tables.task import Task
from .source import Source
from .spreadsheet import GUARD, to_csv

SCRIPT = Template('''\
"""Repeats Foldwise's scores. Needs pandas and scikit-learn 1.9 or later."""

$preamble


FEATURES = $features
TEXTS = $texts
TARGET, FOLD = $target, $fold

# Dates are days since 1970. An apostrophe guards text that a spreadsheet would run.
table = pd.read_csv(
    Path(__file__).with_name("table.csv"),
    header=0,
    names=[*FEATURES, TARGET, FOLD],
    dtype=dict.fromkeys(TEXTS, str),
    keep_default_na=False,
    na_values=[""],
)
for name in TEXTS:
    table[name] = table[name].str.replace($guard, r"\\1", regex=True)
X, y, fold = table[FEATURES], table[TARGET], table[FOLD]
$classes
MODELS = {
$models
}


def report(name, model):
    """Fit the model once for each fold, and print its error over all the rows held out."""
    actual, predicted = [], []
    for k in range(1, fold.max() + 1):
        train, valid = fold $trains k, fold == k
        fitted = clone(model).fit(X[train], y[train])
        actual.append(y[valid])
$predict
    actual, predicted = np.concatenate(actual), np.concatenate(predicted)
    print(f"{name}: $metric {$score:.8g}")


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
FOR_NUMBERS = {
    "predict": "        predicted.append(fitted.predict(X[valid]))",
    "metric": "RMSE",
    "score": "metrics.root_mean_squared_error(actual, predicted)",
}
FOR_CLASSES = {
    "predict": """\
        p = np.zeros((valid.sum(), len(LABELS)))  # a class that the training rows lack keeps 0
        p[:, fitted.classes_] = fitted.predict_proba(X[valid])
        predicted.append(p)""",
    "metric": "log loss",
    "score": "metrics.log_loss(actual, predicted, labels=range(len(LABELS)))",
}
CLASSES = Template("""
# The models learn each class as its position here. Trees' random choices follow this order.
LABELS = $labels
y = y.map(LABELS.index)
""")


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
    classes = ""
    if task.classify:
        texts.append(task.target)
        classes = CLASSES.substitute(labels=source.expression(list(task.labels)))
    return SCRIPT.substitute(
        FOR_CLASSES if task.classify else FOR_NUMBERS,
        preamble=source.preamble(*IMPORTS),
        features=source.expression(list(task.features.names)),
        texts=source.expression(texts),
        target=repr(task.target),
        fold=repr(fold),
        models="\n".join(entries),
        trains="<" if task.scheme == "forward" else "!=",
        guard=repr(GUARD),
        classes=classes,
        chosen=repr(chosen),
    )
