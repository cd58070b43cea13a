"""A file's cells as text, before anything is known about its layout."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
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
        for cells, value in zip(self.columns[start:], values, strict=False):
            if not among.any():
                break
            among = among.copy()
            trimmed = pc.utf8_trim_whitespace(cells.filter(pa.array(among)))
            among[among] = mask(pc.equal(trimmed, value))
        return among

    def blank(self, among: np.ndarray, start: int = 0) -> np.ndarray:
        """Flag those of the rows `among` that hold nothing from column `start` on."""
        return self.equal([""] * len(self.columns), among, start)
