"""How much Foldwise takes on. Anything past these is refused before the memory is spent."""

from dataclasses import dataclass

MB = 1_000_000
MAX_CLASSES = 50


@dataclass(frozen=True)
class Limits:
    """The largest table that is read."""

    file_bytes: int = 200 * MB
    unpacked_bytes: int = 200 * MB
    rows: int = 2_000_000
    columns: int = 2_000
    cells: int = 60_000_000
