"""A file's cells as text, before anything is known about its layout."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from .arrays import Cells, mask


@dataclass(frozen=True)
class Grid:
    """Row i is row i + 1 of the source. An absent cell is an empty string."""

    columns: list[Cells]
    widths: np.ndarray  # how many cells the source wrote in each row

    def rows(self, start: int, stop: int) -> list[list[str]]:
        """Give a few rows as Python lists, without padding around the cells."""
        parts = (pc.utf8_trim_whitespace(cells[start:stop]).to_pylist() for cells in self.columns)
        return [list(row) for row in zip(*parts, strict=True)]

    def equal(self, values: list[str], among: np.ndarray, start: int = 0) -> np.ndarray:
        """Flag those of the rows `among` whose cells, from column `start` on, are these values."""
        among = among.copy()
        for cells, value in zip(self.columns[start:], values, strict=False):
            if not among.any():
                break
            # Filtering costs more than comparing, until few rows are left.
            if among.mean() < 0.5:
                among[among] = mask(pc.equal(pc.utf8_trim_whitespace(cells.filter(among)), value))
            else:
                among &= mask(pc.equal(pc.utf8_trim_whitespace(cells), value))
        return among

    def empty_from(self, start: int, among: np.ndarray) -> np.ndarray:
        """Flag those of the rows `among` that hold nothing from column `start` on."""
        return self.equal([""] * len(self.columns), among, start)

    @cached_property
    def blank(self) -> np.ndarray:
        return self.empty_from(0, np.ones(len(self.widths), dtype=bool))

    @cached_property
    def hashed(self) -> np.ndarray:
        """Flag the rows that start as comments do."""
        return mask(pc.starts_with(self.columns[0], "#"))
