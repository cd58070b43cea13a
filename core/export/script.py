"""A scikit-learn script, with the cleaned table beside it, that repeats a verdict's scores.

Users' text reaches the script only through repr(), so it cannot become code.
"""

import io
import zipfile
from pprint import pformat
from string import Template

import numpy as np
import pandas as pd

from ..scoring.losses import METRICS
from ..selection.verdict import BASELINE, RECOMMENDED, TREES, Verdict, tree_settings
from ..tables.features import MAX_CATEGORIES, MIN_FREQUENCY
from ..tables.task import Model
from .spreadsheet import to_csv

SCRIPT = Template('''\
"""Repeats the scores of a Foldwise verdict. Needs pandas and scikit-learn 1.9 or later."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import dummy, ensemble, linear_model, metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

NUMBERS = $numbers
CATEGORIES = $categories
TARGET, FOLD = $target, $fold

# Dates are days since 1970. Text that a spreadsheet would run starts with an apostrophe.
texts = $texts
table = pd.read_csv(
    Path(__file__).with_name("table.csv"),
    header=0,
    names=[*NUMBERS, *CATEGORIES, TARGET, FOLD],
    dtype=dict.fromkeys(texts, str),
    keep_default_na=False,
    na_values=[""],
)
for name in texts:
    table[name] = table[name].str.removeprefix("'").astype(object)
X, y, fold = table[NUMBERS + CATEGORIES], table[TARGET], table[FOLD]


def prepared(estimator, *number_steps):
    medians = SimpleImputer(strategy="median", keep_empty_features=True)
    numbers = make_pipeline(medians, *number_steps)
    categories = OneHotEncoder(
        min_frequency=$min_frequency,
        max_categories=$max_categories,
        handle_unknown="infrequent_if_exist",
        sparse_output=False,
    )
    columns = make_column_transformer((categories, CATEGORIES), (numbers, NUMBERS))
    return make_pipeline(columns, estimator)


def model(degree, $penalty):
    powers = PolynomialFeatures(degree, include_bias=False)
$estimator
    return prepared(estimator, $steps)


def report(name, models):
    """Fit one model for each fold, and print the mean error on the rows held out."""
    errors = []
    for k, estimator in enumerate(models, start=1):
        train, valid = fold $trains k, fold == k
        estimator.fit(X[train], y[train])
$score
    print(f"{name}: $metric {np.mean(errors):.8g}")


# Nested cross-validation: the search chose these from each fold's training rows alone.
picks = $picks
report("$recommended", [model(*pick) for pick in picks])
$rivals

# The recommended model, fitted to every row and ready to predict.
final = model$final.fit(X, y)
''')

RIDGE = """\
    # LinearRegression's default tol drops small singular values, and with them the true minimum.
    least_squares = linear_model.LinearRegression(tol={tol})
    estimator = linear_model.Ridge(alpha, solver="svd") if alpha else least_squares"""
LOGISTIC = """\
    estimator = linear_model.LogisticRegression(
        C=C, solver="newton-cg", tol=1e-11, max_iter=10_000
    )"""
MSE = """\
        errors.append(metrics.mean_squared_error(y[valid], estimator.predict(X[valid])))"""
LOG_LOSS = """\
        labels = sorted(y.unique())  # one that the training rows lack has probability 0
        p = pd.DataFrame(estimator.predict_proba(X[valid]), columns=estimator.classes_)
        p = p.reindex(columns=labels, fill_value=0)
        errors.append(metrics.log_loss(y[valid], p, labels=labels))"""


def script_bundle(verdict: Verdict) -> bytes:
    """A zip of reproduce.py and table.csv."""
    table = _table(verdict)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        bundle.writestr("reproduce.py", _script(verdict, fold=table.columns[-1]))
        bundle.writestr("table.csv", to_csv(table))
    return file.getvalue()


def _table(verdict: Verdict) -> pd.DataFrame:
    task, features, scored = verdict.task, verdict.task.features, verdict.scored[BASELINE]
    table = dict(zip(features.number_names, features.numbers, strict=True))
    for name, codes, levels in zip(
        features.category_names, features.codes, features.levels, strict=True
    ):
        table[name] = np.array([*levels[:-1], None], dtype=object)[codes]
    table[task.target] = np.array(task.labels, dtype=object)[task.y] if task.classify else task.y
    fold = "fold"
    while fold in table:
        fold += "_"
    table[fold] = np.zeros(len(task))  # forward in time, the earliest rows only ever train
    table[fold][scored.rows] = scored.fold + 1
    return pd.DataFrame(table, copy=False)


def _script(verdict: Verdict, fold: str) -> str:
    task, features = verdict.task, verdict.task.features
    kind = task.estimator_kind
    alone = len(features.numbers) == 1 and not len(features.codes)

    def call(model: Model) -> str:
        if not model.degree:
            return f"dummy.Dummy{kind}()"
        degree = model.degree
        if alone and not model.penalty:
            degree = min(degree, pd.Series(features.numbers[0]).nunique() - 1)
        return f"model({max(degree, 1)}, {model.penalty!r})"

    rivals = {name: call(m) for name, m in {BASELINE: Model(0, 0), **verdict.rivals}.items()}
    lines = [f"report({name!r}, [{code}] * len(picks))" for name, code in rivals.items()]
    if TREES in verdict.scored:
        settings = "".join(f"    {key}={value},\n" for key, value in tree_settings(task).items())
        lines += [f"trees = ensemble.HistGradientBoosting{kind}(\n{settings})"]
        lines += [f"report({TREES!r}, [prepared(trees)] * len(picks))"]

    scaled = "StandardScaler(), powers, StandardScaler()"
    raw = "powers" if task.classify else f"*([powers] if alpha else [{scaled}])"
    final, _ = verdict.advised
    return SCRIPT.substitute(
        numbers=pformat(list(features.number_names), compact=True),
        categories=pformat(list(features.category_names), compact=True),
        target=repr(task.target),
        fold=repr(fold),
        texts="[*CATEGORIES, TARGET]" if task.classify else "CATEGORIES",
        min_frequency=MIN_FREQUENCY,
        max_categories=MAX_CATEGORIES,
        penalty=task.penalty_name,
        # Indicators add up to the intercept exactly, and 1e-15 would mistake rounding for signal.
        estimator=LOGISTIC if task.classify else RIDGE.format(tol=1e-15 if alone else 1e-12),
        steps=scaled if task.standardize else raw,
        trains="<" if task.scheme == "forward" else "!=",
        score=LOG_LOSS if task.classify else MSE,
        metric=METRICS[task.loss].label,
        picks=pformat([(pick.degree, pick.penalty) for pick in verdict.picks], compact=True),
        recommended=RECOMMENDED,
        rivals="\n".join(lines),
        final=(final.degree, final.penalty),
    )
