"""Error taken apart, on samples from a known truth."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..families.solvers import fit_degrees
from ..tables.features import as_features
from ..tables.generated import sine


@dataclass(frozen=True)
class BiasVariance:
    degrees: Ints
    x: Floats
    truth: Floats
    fits: Floats  # (samples, degrees, x)
    bias2: Floats  # (degrees,), averaged over x, as are the rest
    variance: Floats
    noise: float
    measured: Floats  # (samples, degrees): each fit's MSE on fresh rows


def bias_and_variance(rows: int, noise: float, samples: int = 200, seed: int = 0) -> BiasVariance:
    rng = np.random.default_rng(seed)
    degrees, x = np.arange(min(13, rows - 2)), np.linspace(0, 1, 61)
    seen, grid = as_features(np.linspace(0, 1, rows)), as_features(x)
    ys = sine(seen.numbers[0]) + noise * rng.normal(size=(samples, rows))
    fits = np.array([fit_degrees(seen, y, degrees).predict(grid) for y in ys])
    fresh = sine(x) + noise * rng.normal(size=(samples, 1, len(x)))
    return BiasVariance(
        degrees,
        x,
        sine(x),
        fits,
        bias2=np.mean((fits.mean(axis=0) - sine(x)) ** 2, axis=1),
        variance=fits.var(axis=0).mean(axis=1),
        noise=noise**2,
        measured=np.mean((fits - fresh) ** 2, axis=2),
    )
