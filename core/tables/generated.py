"""Made-up tables whose truth is known."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons

from ..arrays import Floats


def sine(x: Floats) -> Floats:
    return np.sin(2 * np.pi * x)


def noisy_sine(rows: int, noise: float) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x = rng.uniform(size=rows)
    return pd.DataFrame({"x": x, "y": sine(x) + noise * rng.normal(size=rows)})


def two_moons(rows: int, noise: float) -> pd.DataFrame:
    X, y = make_moons(rows, noise=noise, random_state=0)
    moon = pd.Categorical.from_codes(1 - y, ["lower", "upper"])
    return pd.DataFrame({"x1": X[:, 0], "x2": X[:, 1], "moon": moon})


def rare_positives(rows: int, noise: float) -> pd.DataFrame:
    """One row in twenty is positive; noise blurs its cluster into the rest."""
    rng = np.random.default_rng(0)
    positive = rng.permutation(rows) < max(rows // 20, 5)
    X = positive[:, None] * [1.0, 0.7] + (0.1 + 1.5 * noise) * rng.normal(size=(rows, 2))
    case = pd.Categorical.from_codes(positive.astype(int), ["negative", "positive"])
    return pd.DataFrame({"x1": X[:, 0], "x2": X[:, 1], "case": case})
