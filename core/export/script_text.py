"""The text of the exported script. `script.py` fills it in."""

from string import Template

SCRIPT = Template('''\
"""Repeats Foldwise's scores, and predicts new rows. Needs pandas and scikit-learn 1.9 or later.

from reproduce import predict
predict(pd.read_csv("new.csv", keep_default_na=False))  # "None" or "NA" may be a label
"""

$preamble


FEATURES = $features
TEXTS = $texts
DATES = $dates
TARGET, FOLD = $target, $fold
# How the original file writes its values. New rows are taken to do the same.
READING = dict(
    decimal=$decimal,
    day_first=$day_first,
    missing=$missing,
    markers=$markers,
)

table = pd.read_csv(
    Path(__file__).with_name("table.csv"),
    header=0,
    names=[*FEATURES, TARGET, FOLD],
    dtype=dict.fromkeys(FEATURES, float) | dict.fromkeys(TEXTS + DATES, str),
    keep_default_na=False,
    na_values=[""],
)
for name in TEXTS:  # an apostrophe guards text that a spreadsheet would run
    table[name] = table[name].str.replace($guard, r"\\1", regex=True)
for name in DATES:
    table[name] = pd.to_datetime(table[name], format="ISO8601")
X, y, fold = table[FEATURES], table[TARGET], table[FOLD]
$classes
MODELS = {
$models
}
CHOSEN = $chosen
held_out = (fold > 0).to_numpy()


def out_of_fold(model):
    """Fit the model once for each fold, and predict the rows that the fold holds out."""
    predicted = np.zeros($shape)
    for k in range(1, fold.max() + 1):
        train, valid = fold $trains k, fold == k
        fitted = clone(model).fit(X[train], y[train])
$predict_fold
    return predicted[held_out]


if __name__ == "__main__":
    for name, model in MODELS.items():
        error = $score
        print(f"{name}: $metric {error:.8g}")

# The chosen model, fitted to every row.
final = clone(MODELS[CHOSEN]).fit(X, y)
$predict''')

IMPORTS = (
    "from pathlib import Path",
    "import numpy as np",
    "import pandas as pd",
    "from sklearn import metrics",
    "from sklearn.base import clone",
)

FOR_NUMBERS = {
    "shape": "len(y)",
    "predict_fold": "        predicted[valid] = fitted.predict(X[valid])",
    "metric": "RMSE",
    "score": "metrics.root_mean_squared_error(y[held_out], out_of_fold(model))",
}
PREDICT_NUMBERS = Template('''

def as_numbers_and_labels(rows):
    return rows.assign(**{name: as_floats(rows[name]) for name in DATES})


intervals = $intervals.fit(
    as_numbers_and_labels(X[held_out]), y[held_out].to_numpy(float), out_of_fold(MODELS[CHOSEN])
)


def predict(frame, coverage=$coverage):
    """The prediction and its interval, for rows with the table's own columns."""
    rows = $own_columns(frame, X, **READING)
    predicted = final.predict(rows)
    expected_miss = intervals.expected_miss(as_numbers_and_labels(rows), predicted)
    low, high = intervals.bounds(predicted, expected_miss, coverage)
    bounds = {f"low ({coverage:.0%})": low, f"high ({coverage:.0%})": high}
    return pd.DataFrame({"predicted": predicted, **bounds}, index=frame.index)
''')

FOR_CLASSES = {
    "shape": "(len(y), len(LABELS))",
    "predict_fold": """\
        # A class that the training rows lack keeps 0.
        predicted[np.ix_(valid, fitted.classes_)] = fitted.predict_proba(X[valid])""",
    "metric": "log loss",
    "score": "metrics.log_loss(y[held_out], out_of_fold(model), labels=range(len(LABELS)))",
}
CLASSES = Template("""
# The models learn each class as its position here. Trees' random choices follow this order.
LABELS = $labels
y = y.map(LABELS.index)
""")
PREDICT_CLASSES = Template('''$threshold

def predict(frame):
    """The decision and each class's probability, for rows with the table's own columns."""
    probabilities = final.predict_proba($own_columns(frame, X, **READING))
    names = [f"probability of {label}" for label in LABELS]
    result = pd.DataFrame(probabilities, index=frame.index, columns=names)
    result.insert(0, "predicted", np.array(LABELS)[$called])
    return result
''')
THRESHOLD = Template("THRESHOLD = $threshold  # the second class is called from this probability\n")
BY_THRESHOLD = "(probabilities[:, 1] >= THRESHOLD).astype(int)"
LIKELIEST = "probabilities.argmax(axis=1)"
