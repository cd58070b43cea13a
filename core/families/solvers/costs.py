"""What the linear solvers take. The constants are fitted to timings on one 3 GHz core."""

BYTES_PER_TERM_CELL = 24  # the terms, the validation rows' terms, and a working copy
SETUP_SECONDS = 5e-4
EXPAND_SECONDS = 6e-9  # for each row and term
GRAM_SECONDS = 4e-11  # for each row and pair of terms
FACTOR_SECONDS = 1e-9  # for each cube of the terms
PREDICT_SECONDS = 2e-9  # for each row and value
HESSIANS = 10  # in one logistic path


def terms_bytes(rows: int, terms: int) -> float:
    return BYTES_PER_TERM_CELL * (rows + terms) * terms


def least_squares_seconds(rows: int, terms: int, values: int) -> float:
    factor = FACTOR_SECONDS * terms**2 * min(terms, rows)
    return _terms_seconds(rows, terms) + factor + PREDICT_SECONDS * rows * values


def logistic_seconds(rows: int, terms: int, classes: int, values: int) -> float:
    contrasts = classes - 1
    weights = terms * contrasts
    hessian = 2.5e-11 * weights**2 * (rows + weights) + 3e-8 * rows
    gradient = 3e-5 + rows * (3e-9 * contrasts + 1e-10 * weights) + 4e-10 * weights**2
    steps = 6 if rows > 30 * weights else 16  # for each value: few rows can be all but separated
    return _terms_seconds(rows, terms) + HESSIANS * hessian + (12 + steps * values) * gradient


def _terms_seconds(rows: int, terms: int) -> float:
    return SETUP_SECONDS + rows * terms * (EXPAND_SECONDS + GRAM_SECONDS * terms)
