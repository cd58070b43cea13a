"""The first rows of a grid, and what their cells look like."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from .dialect import commonest
from .grid import Grid
from .refusals import empty
from .shapes import Shape, shapes_of

_HEAD_ROWS = 120
_HEAD_CELLS = 60_000
_REPETITIVE = 0.6  # the share of a column's cells that repeat an earlier one
VALUES = (Shape.NUMBER, Shape.MEASURE, Shape.DATE)


@dataclass(frozen=True)
class Row:
    index: int
    cells: list[str]
    shapes: list[Shape]
    width: int
    after_blank: bool

    @property
    def filled(self) -> set[int]:
        return {column for column, cell in enumerate(self.cells) if cell}

    @property
    def label(self) -> str:
        return next(filter(None, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#") and self.shapes[0] is Shape.WORD

    @property
    def is_rule(self) -> bool:
        """Recognise a line drawn above or below a table or its names."""
        return not "".join(self.cells).strip("-=_+:` ")


class Head:
    """Some rows of a grid, blank ones aside, and what each column mostly holds in them."""

    def __init__(self, grid: Grid, start: int) -> None:
        count = max(30, min(_HEAD_ROWS, _HEAD_CELLS // len(grid.columns)))
        self.rows = [row for row in read_rows(grid, start, count) if not row.is_rule]
        if not self.rows:
            raise empty()
        rest = [row for row in self.rows if not row.is_comment] or self.rows
        # Titles and names are taken to lie within the first third.
        self.body = rest[max(len(rest) // 3, 1) :] or rest
        self.width = commonest([row.width for row in self.body])
        self.used = set().union(*(row.filled for row in self.body))
        self.values: dict[int, Shape] = {}
        for column in self.used:
            tally = Counter(row.shapes[column] for row in self.body)
            shape = max(VALUES, key=tally.__getitem__)
            if tally[shape] > tally[Shape.WORD]:
                self.values[column] = shape

    def is_data(self, row: Row) -> bool:
        """Tell whether a row has, for the most part, numbers and dates where the others do."""
        shapes = [
            (row.shapes[column], self.values[column]) for column in row.filled & {*self.values}
        ]
        fitting = sum(shape in (usual, Shape.MISSING) for shape, usual in shapes)
        return 2 * fitting > len(shapes) and not row.is_comment

    def is_scale(self, row: Row) -> bool:
        """Recognise names that are numbers: years, or even steps such as hours or wavelengths."""
        columns = sorted(c for c in row.filled & {*self.values} if row.shapes[c] is Shape.NUMBER)
        others = [other for other in self.body if other is not row][:10]
        if len(columns) == 1 and others and Shape.WORD in row.shapes:
            year, *below = (each.cells[columns[0]] for each in [row, *others])
            return _is_year(year) and not any(re.match(r"\d{4}\b", cell) for cell in below)
        for test in (_are_years, _are_steps):
            if test([row.cells[column] for column in columns]):
                alike = sum(test([other.cells[column] for column in columns]) for other in others)
                if 4 * alike < len(others):
                    return True
        return False

    def after(self, row: Row) -> int:
        """Give the index of the next row that holds something."""
        return next((other.index for other in self.rows if other.index > row.index), row.index + 1)

    def coverage(self, row: Row) -> int:
        """Count the used columns that a row would name, less its cells beyond the table."""
        return len(row.filled & self.used) - sum(c >= self.width for c in row.filled - self.used)

    def is_foreign(self, row: Row, column: int) -> bool:
        """Tell whether a cell is a word among values, or a label unlike the few that repeat."""
        if row.shapes[column] is not Shape.WORD:
            return False
        if column in self.values:
            return True
        below = Counter(other.cells[column] for other in self.rows if other.index > row.index)
        del below[""]
        repeats = below.total() - len(below)
        return row.cells[column] not in below and repeats > _REPETITIVE * below.total()

    def recurs(self, row: Row) -> bool:
        """Tell whether most of a row's cells come again below it, as labels do and names do not."""
        below = [
            other for other in self.rows if other.index > row.index and other.cells != row.cells
        ]
        again = sum(any(other.cells[c] == row.cells[c] for other in below) for c in row.filled)
        return 2 * again > len(row.filled)


def read_rows(grid: Grid, start: int, count: int) -> list[Row]:
    """Give the filled rows among these."""
    lines = grid.rows(start, start + count)
    shapes = iter(shapes_of([cell for line in lines for cell in line]))
    rows, after_blank = [], False
    for index, line in enumerate(lines, start):
        row = Row(index, line, list(islice(shapes, len(line))), grid.widths[index], after_blank)
        after_blank = not any(line)
        if not after_blank:
            rows.append(row)
    return rows


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(18|19|20)\d\d", cell))


def _are_years(cells: list[str]) -> bool:
    return len(set(filter(_is_year, cells))) == len(cells) > 1


def _are_steps(cells: list[str]) -> bool:
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    return len(steps) == 1 and 0 not in steps and (len(cells) > 3 or cells[:2] == ["0", "1"])
