"""The nearest training rows to each of many points, by Euclidean distance.

Points have the shape (rows, columns). Answers are positions of shape (rows, k), the nearest first.
"""

import math

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Floats, Ints

TREE_COLUMNS = 4  # with more, a k-d tree is slower than measuring every distance
TREE_ROWS = 8_000  # and with fewer
BLOCK_DISTANCES = 120_000  # as many as stay in the processor's cache
LEAST_BLOCK_POINTS = 24  # with fewer, a matrix product is slow
FAR = 1e300


def suits_a_tree(rows: int, columns: int) -> bool:
    return columns <= TREE_COLUMNS and rows >= TREE_ROWS


class TreeSearch:
    def __init__(self, training: Floats, k: int) -> None:
        self.tree = KDTree(training, leafsize=32, balanced_tree=False)
        self.k = k

    def __call__(self, points: Floats) -> Ints:
        """A tree scans every copy of a repeated row, so a repeated point is looked up once."""
        distinct, places = np.unique(points, axis=0, return_inverse=True)
        nearest: Ints = self.tree.query(distinct, self.k)[1].reshape(-1, self.k)
        return nearest[places]


class FullSearch:
    """Measures every distance. The k nearest rows lie in the k groups whose nearest is nearest."""

    def __init__(self, training: Floats, k: int) -> None:
        rows, columns = training.shape
        self.k = k
        self.group_size = max(int((rows / k) ** 0.5 / 2), 1)
        self.groups = math.ceil(rows / self.group_size)
        # |p - t|² is the product of (p, |p|², 1) and (-2t, 1, |t|²). Far rows fill the last groups.
        self.factors = np.zeros((columns + 2, self.groups * self.group_size))
        self.factors[:-2, :rows] = -2 * training.T
        self.factors[-2] = 1
        self.factors[-1, :rows] = np.vecdot(training, training)
        self.factors[-1, rows:] = FAR

    def __call__(self, points: Floats) -> Ints:
        extended = np.column_stack([points, np.vecdot(points, points), np.ones(len(points))])
        step = max(BLOCK_DISTANCES // self.factors.shape[1], LEAST_BLOCK_POINTS)
        blocks = np.split(extended, range(step, len(points), step))
        room = np.empty((len(blocks[0]), self.factors.shape[1]))  # fresh memory is slow to get
        products = (np.matmul(block, self.factors, out=room[: len(block)]) for block in blocks)
        return np.concatenate([self._nearest(distances) for distances in products])

    def _nearest(self, distances: Floats) -> Ints:
        points, rows = distances.shape
        if self.group_size == 1:
            return _smallest(distances, np.arange(rows), rows, self.k)
        least = distances.reshape(points, self.group_size, self.groups).min(axis=1)
        groups = _smallest(least, np.arange(self.groups), rows, self.k)
        members = groups[:, None] + np.arange(0, rows, self.groups)[:, None]
        members = members.reshape(points, -1)
        candidates = distances.take(members + rows * np.arange(points)[:, None])
        return _smallest(candidates, members, rows, self.k)


def _smallest(values: Floats, labels: Ints, label_count: int, k: int) -> Ints:
    """The labels of each row's k smallest values, in order. `values` is overwritten.

    Sorting values is several times faster than sorting positions by them, so each label travels in
    the last bits of its value. That leaves nine digits or more to tell the values apart.
    """
    label_bits = (1 << label_count.bit_length()) - 1
    packed = values.view(np.int64)
    packed &= ~label_bits
    packed |= labels
    packed.partition(k - 1)
    smallest: Ints = np.sort(packed[:, :k]) & label_bits
    return smallest
