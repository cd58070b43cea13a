"""The seconds and the peak memory of each kind of work, by which the queue admits it."""

from collections.abc import Sequence

import numpy as np

from core import Table
from core.families import Cost, Family, Model, Terms
from core.selection.budget import page_fits
from core.tables.task import Task

from ..host import memory

READ_SECONDS = 3e-8  # for each byte of text
READ_BYTES = 8
ZIP_SIGNATURE = b"PK"
ZIP_RATIO = 8  # a workbook's unpacked size, over its file's
PASS_SECONDS = 1e-7  # for each cell
PASS_BYTES = 32
ANSWER_BYTES = 48  # for each row and class: predictions, their losses, sorted copies
POSITION_BYTES = 8  # for each row, in each fold
PREDICT_SECONDS = 3e-5  # for each row and class, by a blend of trees
TEXT_SECONDS = 1e-6  # for each cell that is written
TEXT_BYTES = 60


def reading(data: bytes) -> Cost:
    most = memory.limits().file_bytes
    if len(data) > most:  # it is refused at once
        return Cost(0, 0)
    text = min(ZIP_RATIO * len(data), most) if data.startswith(ZIP_SIGNATURE) else len(data)
    return Cost(READ_SECONDS * text, READ_BYTES * text)


def one_pass(table: Table) -> Cost:
    """Of copying, recoding or summarising a table."""
    return Cost(PASS_SECONDS * table.frame.size, PASS_BYTES * table.frame.size)


def writing(cells: int) -> Cost:
    return Cost(TEXT_SECONDS * cells, TEXT_BYTES * cells)


def scoring(task: Task) -> Cost:
    """Of judging predictions for a task's rows, or drawing them."""
    return _answering(task, len(task))


def predicting(task: Task, new_rows: Table) -> Cost:
    rows = len(new_rows.frame)
    return Cost(PREDICT_SECONDS * answers(task, rows), _answering(task, rows).bytes)


def answers(task: Task, rows: int) -> int:
    """A number for each row, or a probability of each class."""
    return rows * max(len(task.labels), 1)


def fitting(task: Task, model: Model, fits: int | None = None) -> Cost:
    """By default, of cross-validating it."""
    return _repeated(task, model.cost(task), fits or page_fits(task))


def sweeping(
    task: Task, family: Family, values: Sequence[float], terms: Terms, fits: int | None = None
) -> Cost:
    return _repeated(task, family.cost(task, np.array(values), terms), fits or page_fits(task))


def _repeated(task: Task, fit: Cost, fits: int) -> Cost:
    positions = POSITION_BYTES * len(task) * task.split.folds
    return Cost(fits * fit.seconds, fit.bytes + positions + ANSWER_BYTES * answers(task, len(task)))


def _answering(task: Task, rows: int) -> Cost:
    cells, given = rows * len(task.features.names), answers(task, rows)
    return Cost(PASS_SECONDS * (cells + given), PASS_BYTES * cells + ANSWER_BYTES * given)
