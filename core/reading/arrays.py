"""Small steps on columns of text, which Arrow holds so that no cell becomes a Python object."""

from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Cells: TypeAlias = pa.Array | pa.ChunkedArray
Text: TypeAlias = bytes | bytearray  # a whole file, in UTF-8

SAMPLE = 200
_FIRST_CELLS = 50_000


def as_cell(text: Text) -> pa.Array:
    """View a whole file as one cell, without a copy."""
    ends = pa.py_buffer(np.array([0, len(text)], dtype=np.int64))
    return pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(text))


def mask(flags: Cells) -> np.ndarray:
    """Turn Arrow booleans into NumPy ones, null being false."""
    return (flags.fill_null(False) if flags.null_count else flags).to_numpy(zero_copy_only=False)


def matches(cells: Cells, pattern: str) -> np.ndarray:
    """Flag the cells that match as a whole. Arrow's engine, RE2, runs in linear time."""
    return mask(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


def without(cells: Cells, flags: np.ndarray) -> pa.Array:
    """Make the flagged cells null. Masking a struct does so without visiting each string."""
    return pa.StructArray.from_arrays([whole(cells)], ["cells"], mask=pa.array(flags)).flatten()[0]


def sample(cells: Cells) -> pa.Array:
    """Take a few runs of cells from all along a column, since files are often sorted."""
    if len(cells) <= SAMPLE:
        return whole(cells)
    starts = range(0, len(cells), max(len(cells) // 10, SAMPLE // 10))
    return pa.concat_arrays([whole(cells.slice(start, SAMPLE // 10)) for start in starts])


def whole(cells: Cells) -> pa.Array:
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def distinct(
    cells: Cells, counts: np.ndarray | None = None
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Give the distinct values, their counts, and each cell's index among them (-1 for null).

    `counts` says how many rows each cell stands for.
    """
    encoded = whole(pc.dictionary_encode(cells))
    codes = encoded.indices.fill_null(-1).to_numpy()
    return encoded.dictionary, np.bincount(codes + 1, counts)[1:], codes


def mostly_distinct(cells: Cells, counts: np.ndarray) -> bool:
    """Tell, from the first cells, whether most of the rows that they stand for differ."""
    cells, counts = cells[:_FIRST_CELLS], counts[:_FIRST_CELLS]
    variety = pc.count_distinct(cells).as_py()
    filled = counts[mask(cells.is_valid())].sum()
    return variety > max(filled / 2, 20) or variety == counts.sum() > 3


def cast(cells: Cells, to: pa.DataType) -> np.ndarray | None:
    """Convert every cell, or give None if any is not in the plain form that Arrow reads."""
    try:
        pc.cast(cells.slice(0, 20), to)  # a failing cast is slow, so fail early
        return pc.cast(cells, to).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
