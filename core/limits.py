"""How much Foldwise takes on. Anything past these is refused before the memory is spent."""

from dataclasses import dataclass

MB = 1_000_000
MAX_CLASSES = 50
MAX_DEGREE = 40
MAX_TERMS = 2_500
MAX_TERM_CELLS = 130_000_000  # rows x terms, in one fit
MAX_SWEEP_CELLS = 4_000_000_000  # rows x terms x folds, in one sweep
LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class Limits:
    """The largest table that is read."""

    file_bytes: int = 200 * MB
    unpacked_bytes: int = 200 * MB
    rows: int = 2_000_000
    columns: int = 2_000
    cells: int = 60_000_000
