"""Error taken apart, on samples from a known truth."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints
from ..families.solvers import fit_degrees
from ..tables.features import as_features
from ..tables.generated import sine

HIGHEST_DEGREE = 12
GRID_POINTS = 61
SAMPLES = 200
AS_GOOD = 1.05  # times the lowest error


@dataclass(frozen=True, eq=False)
class BiasVariance:
    degrees: Ints
    x: Floats
    truth: Floats
    fits: Floats  # (samples, degrees, x)
    bias2: Floats  # (degrees,), averaged over x, as are the rest
    variance: Floats
    noise: float
    measured: Floats  # (samples, degrees): each fit's MSE on fresh rows

    @property
    def total(self) -> Floats:
        return self.bias2 + self.variance + self.noise

    @property
    def best(self) -> int:
        return int(self.total.argmin())

    def fault(self, degree: int) -> Literal["bias", "variance"] | None:
        """The part that adds most to what this degree loses to the best one, if it loses much."""
        if self.total[degree] <= AS_GOOD * self.total[self.best]:
            return None
        more_bias = self.bias2[degree] - self.bias2[self.best]
        more_variance = self.variance[degree] - self.variance[self.best]
        return "bias" if more_bias > more_variance else "variance"


def bias_and_variance(rows: int, noise: float) -> BiasVariance:
    rng = np.random.default_rng(0)
    degrees = np.arange(min(HIGHEST_DEGREE + 1, rows - 2))
    x = np.linspace(0, 1, GRID_POINTS)
    seen, grid = as_features(np.linspace(0, 1, rows)), as_features(x)
    ys = sine(seen.numbers[0]) + noise * rng.normal(size=(SAMPLES, rows))
    fits = np.array([fit_degrees(seen, y, degrees).predict(grid) for y in ys])
    fresh = sine(x) + noise * rng.normal(size=(SAMPLES, 1, len(x)))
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
