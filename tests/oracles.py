"""Independent answers: scikit-learn solved to convergence, and 400-digit arithmetic."""

import mpmath
import numpy as np
import pandas as pd
from scipy.special import log_softmax
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler


def ridge(alpha):
    return Ridge(alpha, solver="svd") if alpha else LinearRegression(tol=1e-12)


def logistic(C):
    return LogisticRegression(C=C, solver="newton-cg", tol=1e-12, max_iter=10_000)


def pipeline(model, X, degree=1, standardize=True, **pooling):
    numbers = list(X.select_dtypes("number"))
    scaler = StandardScaler if standardize else lambda: "passthrough"
    polynomial = make_pipeline(
        SimpleImputer(strategy="median"),
        scaler(),
        PolynomialFeatures(degree, include_bias=False),
        scaler(),
    )
    unknown = "infrequent_if_exist" if pooling else "ignore"
    one_hot = OneHotEncoder(handle_unknown=unknown, sparse_output=False, **pooling)
    others = [name for name in X if name not in numbers]
    return make_pipeline(
        ColumnTransformer([("n", polynomial, numbers), ("c", one_hot, others)]), model
    )


def log_loss_of_scores(y, scores):
    """From decision scores: predict_proba takes 1 - p, which has no digits left near 1e-16."""
    scores = np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores
    loss = -log_softmax(scores, axis=1)[np.arange(len(y)), np.unique(y, return_inverse=True)[1]]
    return np.minimum(loss, -np.log(np.finfo(float).eps)).mean()


def refit_errors(model, X, y, folds, score=mean_squared_error, method="predict", **settings):
    """Training and validation errors of shape (2, folds), refitting from scratch."""
    X, y, errors = pd.DataFrame(X).rename(columns=str), np.asarray(y), []
    for train, valid in folds:
        predict = getattr(pipeline(model, X, **settings).fit(X.iloc[train], y[train]), method)
        errors.append([score(y[rows], predict(X.iloc[rows])) for rows in (train, valid)])
    return np.transpose(errors)


def exact_errors(x, y, degree, train, valid, alpha=0):
    """Training and validation MSE of a polynomial in raw x, from the normal equations."""
    with mpmath.workdps(400):

        def powers(rows):
            return mpmath.matrix([[mpmath.mpf(x[i]) ** k for k in range(degree + 1)] for i in rows])

        A = powers(train)
        gram = A.T * A + mpmath.diag([0] + [alpha] * degree)
        w = mpmath.lu_solve(gram, A.T * mpmath.matrix(list(y[train])))
        residuals = [powers(rows) * w - mpmath.matrix(list(y[rows])) for rows in (train, valid)]
        return [float(mpmath.norm(r) ** 2 / len(r)) for r in residuals]


def page_folds(y, k=5, splitter=KFold):
    """Those that the pages start with."""
    return list(splitter(k, shuffle=True, random_state=42).split(y, y))
