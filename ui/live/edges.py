"""What lies beyond a chart's axes: lines are cut there, and a triangle marks the place."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints

# As shares of an axis: lines are cut just outside it, and marks stand just inside.
SLACK, INSET = 0.01, 0.02
FAR = 1e15  # axis lengths. Nothing farther is told apart, so that differences stay finite
ARROWS = np.array([["triangle-left", "triangle-right"], ["triangle-down", "triangle-up"]])


@dataclass(frozen=True)
class Points:
    """Places to draw, and which of the given points each one stands for."""

    places: Floats  # (points, 2)
    sources: Ints


@dataclass(frozen=True)
class Window:
    """The area between the axes. Points have the shape (points, 2), with nan for a gap."""

    start: Floats  # (2,)
    length: Floats  # (2,), negative for an axis that runs backwards

    def is_outside(self, points: Floats) -> NDArray[np.bool_]:
        distance = np.abs(self.shares(points) - 0.5).max(axis=1)
        outside: NDArray[np.bool_] = distance > 0.5 + SLACK
        return outside

    def pinned(self, points: Floats) -> Floats:
        """On the edge. A point that is beyond both axes keeps its direction from the middle."""
        offsets = self.shares(points) - 0.5
        sizes = np.abs(offsets)
        is_beyond = sizes > 0.5
        farthest = np.maximum(sizes.max(axis=1, keepdims=True), 0.5)
        reach = 0.5 - INSET
        inside = np.clip(offsets, -reach, reach)
        return self._values(0.5 + np.where(is_beyond, offsets / farthest * reach, inside))

    def arrows(self, points: Floats) -> list[str]:
        """For each point, the symbol that points to the side beyond which it lies."""
        offsets = self.shares(points) - 0.5
        axes = np.abs(offsets).argmax(axis=1)
        is_past_the_end = offsets[np.arange(len(points)), axes] > 0
        symbols: list[str] = ARROWS[axes, is_past_the_end.astype(int)].tolist()
        return symbols

    def squeezed(self, points: Floats) -> Floats:
        """For a filled outline, which must stay closed."""
        return self._values(np.clip(self.shares(points), -2, 3))

    def cut(self, points: Floats) -> tuple[Points, Points]:
        """The parts of a line that cross the window, and the places where it leaves or enters.

        Each segment keeps its direction, by Liang and Barsky's method.
        """
        shares = self.shares(points)
        first, step = shares[:-1], np.diff(shares, axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            at_low, at_high = (-SLACK - first) / step, (1 + SLACK - first) / step
        enter = np.minimum(at_low, at_high).max(axis=1, initial=0)
        leave = np.maximum(at_low, at_high).min(axis=1, initial=1)
        seen = np.flatnonzero(enter <= leave)

        # Each segment that is seen may give three points: a gap, its start and its end.
        along = np.column_stack([np.full(len(seen), np.nan), enter[seen], leave[seen]])
        places = self._values(first[seen, None] + along[..., None] * step[seen, None])
        sources = seen[:, None] + [0, 0, 1]
        crosses = np.column_stack([np.zeros(len(seen), bool), enter[seen] > 0, leave[seen] < 1])
        starts_anew = crosses[:, 1] | (np.diff(seen, prepend=-2) > 1)
        kept = np.column_stack([starts_anew, starts_anew, np.ones(len(seen), bool)])
        return Points(places[kept], sources[kept]), Points(places[crosses], sources[crosses])

    def shares(self, points: Floats) -> Floats:
        with np.errstate(over="ignore"):
            shares: Floats = np.clip((points - self.start) / self.length, -FAR, FAR)
        return shares

    def _values(self, shares: Floats) -> Floats:
        return self.start + shares * self.length
