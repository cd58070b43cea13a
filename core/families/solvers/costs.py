"""What one fold takes: copying its rows, fitting a path to them, and scoring it.

Each constant is the price of one kind of step. They were fitted to the CPU times and traced peaks
of five-fold sweeps, on tables of 300 to a million rows and 1 to 1,200 columns, on one AMD EPYC
core. `make bench ONLY=costs` checks them on other shapes.
"""

from ...tables.task import Task
from ..family import Cost
from ..path import RUN_ROWS
from .basis import count_terms
from .walk import is_head_start

TRAINING_SHARE = 0.8  # of the rows, in one of five folds
BYTES_PER_TERM_CELL = 24  # the memory that a fit may use for each cell of `Limits.cells`

SETUP_SECONDS = 3e-4
SETUP_BYTES = 50_000
ROW_BYTES = 40
CELL_BYTES = 9  # for each row and column, and again for each row and term
ANSWER_BYTES = 12  # for each prediction in a run, with its loss
ROW_SECONDS = 6e-9
CELL_SECONDS = 3.3e-9  # for each row and term
GRAM_SECONDS = 1.8e-11  # for each row and pair of terms
PREDICT_SECONDS = 2e-10  # for each row and value
FACTOR_SECONDS = 2.5e-10  # for each element of a factorisation's cube
FACTOR_BYTES = 28  # and for each of its square

BEND_SECONDS = 2e-5
BEND_CELL_SECONDS = 3e-10  # for each active term, and each term that it is compared with
REMOVAL_WORK = 3
ACTIVE_TERMS = 3  # about how many a lasso keeps, times the target's deviation over alpha

STEPS_A_VALUE = 5
STEP_SECONDS = 8e-5
BATCH_SHARE = 0.1  # of those, when all values step together
SCORE_SECONDS = 1.3e-9  # in a step, for each row and score
WEIGHT_SECONDS = 1.4e-10  # and for each row and weight
WALK_HESSIANS = 6
HEAD_START_HESSIANS = 2  # the first fold's, spread over all
BLOCK_ROWS = 256  # whose scores are held at once
HESSIAN_BYTES = 50  # for each pair of weights, while it is summed and inverted
HESSIAN_SECONDS = 1.3e-11  # for each row and pair of weights
INVERSE_SECONDS = 4.5e-11  # for each cube of the weights
ROTATION_SECONDS = 8e-11  # on a wide table, for each term and pair of rows


def rows_bytes(task: Task, terms: int) -> float:
    """A fold's copy of the features, and the terms that are made of them."""
    return SETUP_BYTES + len(task) * (ROW_BYTES + CELL_BYTES * (len(task.features.names) + terms))


def answers_bytes(task: Task, values: int) -> float:
    """A run of predictions, from a path that scores its training rows by predicting them."""
    return ANSWER_BYTES * min(len(task), RUN_ROWS) * values * task.outputs


def least_squares(task: Task, degree: int, values: int) -> Cost:
    terms = count_terms(task.features, degree)
    rank = min(terms, len(task))
    seconds = _gram_seconds(task, terms, values) + FACTOR_SECONDS * terms**2 * rank
    return Cost(seconds, rows_bytes(task, terms) + FACTOR_BYTES * terms * (terms + rank))


def ridge(task: Task, degree: int, values: int) -> Cost:
    terms = count_terms(task.features, degree)
    rank = min(terms, len(task))
    seconds = _gram_seconds(task, terms, values) + FACTOR_SECONDS * rank**3
    return Cost(seconds, rows_bytes(task, terms) + FACTOR_BYTES * rank**2)


def lasso(task: Task, degree: int, values: int, least_alpha: float) -> Cost:
    terms = count_terms(task.features, degree)
    rows = TRAINING_SHARE * len(task)
    active = min(terms, rows, ACTIVE_TERMS * task.y.std() / least_alpha)
    removals = REMOVAL_WORK * active / rows  # terms leave more often as the rows run out
    bend = BEND_SECONDS + BEND_CELL_SECONDS * active * (terms + removals * active)
    seconds = _gram_seconds(task, terms, values) + active * bend
    return Cost(seconds, rows_bytes(task, terms) + FACTOR_BYTES * terms**2)


def logistic(task: Task, degree: int, values: int) -> Cost:
    rows = len(task)
    terms = count_terms(task.features, degree)
    classes = len(task.labels)
    scores = classes if classes > 2 else 1
    weights = min(terms, rows) * max(classes - 1, 1)
    is_wide = terms > rows
    has_head_start = not is_wide and is_head_start(int(TRAINING_SHARE * rows), weights, values)

    step = STEP_SECONDS * (BATCH_SHARE if has_head_start else 1)
    step += rows * (SCORE_SECONDS * scores + WEIGHT_SECONDS * weights)
    hessians = (
        min(HEAD_START_HESSIANS, values) if has_head_start else min(WALK_HESSIANS, 2 * values)
    )
    hessian = HESSIAN_SECONDS * rows * weights**2 + INVERSE_SECONDS * weights**3
    seconds = _terms_seconds(task, terms) + STEPS_A_VALUE * (1 + values) * step + hessians * hessian
    memory = rows_bytes(task, terms) + HESSIAN_BYTES * weights**2
    if is_wide:
        seconds += ROTATION_SECONDS * terms * rows**2
    if has_head_start:
        memory += values * (8 * weights**2 + ANSWER_BYTES * scores * min(rows, BLOCK_ROWS))
    return Cost(seconds, memory)


def in_turn(first: Cost, second: Cost) -> Cost:
    return Cost(first.seconds + second.seconds, max(first.bytes, second.bytes))


def _terms_seconds(task: Task, terms: int) -> float:
    return SETUP_SECONDS + len(task) * (ROW_SECONDS + CELL_SECONDS * terms)


def _gram_seconds(task: Task, terms: int, values: int) -> float:
    gram = GRAM_SECONDS * terms * min(terms, len(task))
    return _terms_seconds(task, terms) + len(task) * (gram + PREDICT_SECONDS * values)
