"""Whether probabilities mean what they say."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

BINS = 10
SPANS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


@dataclass(frozen=True)
class Calibration:
    """The arrays have an entry for each bin that holds rows."""

    said: Floats  # the mean probability
    seen: Floats  # the share of positives
    rows: Ints
    brier: float  # the MSE of the probabilities
    baseline_brier: float  # that of giving every row the share of positives

    @property
    def gap(self) -> float:
        """How far a row's bin lies from the diagonal, on average."""
        return float(np.average(np.abs(self.said - self.seen), weights=self.rows))


def calibration(y: Ints, probability: Floats) -> Calibration:
    """The bins divide the shortest span that holds 99% of the rows; the last takes the rest.

    Tenths of 0 to 1 would put all the probabilities of a rare class in one bin.
    """
    reach = np.quantile(probability, 0.99)
    span = next(span for span in SPANS if reach <= span)
    bin_of = np.searchsorted(np.linspace(0, span, BINS + 1)[1:-1], probability)
    rows = np.bincount(bin_of)
    used = rows > 0
    return Calibration(
        said=np.bincount(bin_of, probability)[used] / rows[used],
        seen=np.bincount(bin_of, y)[used] / rows[used],
        rows=rows[used],
        brier=float(np.mean((probability - y) ** 2)),
        baseline_brier=float(y.var()),
    )
