"""Polynomial terms, as an array of shape (terms, rows): 1, the indicators, then by degree.

Penalised models use the monomials, because the penalty is on their weights. Least squares
uses products of orthogonal polynomials: the same models, without the loss of digits.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, count
from math import comb

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ...limits import MAX_TERM_CELLS, MAX_TERMS
from ...tables.encoding import Encoder, root_mean_squares, standardize_rows
from ...tables.features import Features
from ...text import _
from ..path import Weights
from .orthogonal import learn_polynomials, repeat_polynomials


def count_terms(features: Features, degree: int) -> int:
    """The most terms that a fit of this degree can have, the intercept included."""
    return comb(len(features.numbers) + degree, degree) + (features.indicators if degree else 0)


@dataclass(frozen=True)
class Basis:
    """Calling it gives the terms of new rows."""

    encoder: Encoder
    degree: int
    places: Mapping[tuple[int, ...], int]  # (0, 0, 2) -> the position of x0² x2 among the terms
    number_scaler: tuple[Floats, Floats] | None = None
    recurrences: tuple[Floats, ...] = ()  # orthogonal: one for each number column
    term_scaler: tuple[Floats, Floats] | None = None  # monomials: for all but the intercept
    spreads: Floats | None = None  # monomials: those terms' standard deviations, once scaled

    @property
    def first_number(self) -> int:
        return 1 + len(self.encoder.indicators)

    def size(self, degree: int) -> int:
        """How many leading terms make the model of a lower degree."""
        if not degree:
            return 1
        numbers = len(self.encoder.training.numbers)
        return len(self.encoder.indicators) + comb(numbers + degree, degree)

    def names(self) -> list[str]:
        names = [_("intercept"), *(indicator.name for indicator in self.encoder.indicators)]
        for powers in self._powers():
            factors = [name if power == 1 else f"{name}^{power}" for name, power in powers.items()]
            names.append(" × ".join(factors))
        return names[: self.size(self.degree)]

    def named(self, slopes: Floats) -> Weights | None:
        """From weights of shape (values, terms), without the intercept."""
        if self.spreads is None:
            return None  # weights on orthogonal polynomials tell a reader nothing
        names = self.names()[1:]
        columns: list[tuple[str, ...]] = [(each.column,) for each in self.encoder.indicators]
        columns += [tuple(powers) for powers in self._powers()]
        return Weights(names, slopes, columns[: len(names)], self.spreads[: len(names)])

    def _powers(self) -> list[Counter[str]]:
        """For each product, the power of each column in it."""
        names = self.encoder.training.number_names
        return [Counter(names[column] for column in product) for product in self.places]

    def __call__(self, features: Features) -> Floats:
        terms, z = self.encoded(features)
        if self.number_scaler:
            z -= self.number_scaler[0]
            z *= 1 / self.number_scaler[1]
        for column, recurrence in enumerate(self.recurrences):
            repeat_polynomials(self.powers_of(column, terms), recurrence)
        self.multiply(terms)
        if self.term_scaler:
            terms[1:] -= self.term_scaler[0]
            terms[1:] *= 1 / self.term_scaler[1]
        return terms[: self.size(self.degree)]

    def encoded(self, features: Features) -> tuple[Floats, Floats]:
        """The terms with only the linear ones filled in, and a view of the numbers among them."""
        terms = np.empty((self.first_number + len(self.places), len(features)))
        terms[0] = 1
        terms[1 : self.first_number] = 0
        numbers = terms[self.first_number : self.first_number + len(self.encoder.training.numbers)]
        self.encoder.encode(features, terms[1 : self.first_number], numbers)
        return terms, numbers

    def powers_of(self, column: int, terms: Floats) -> list[Floats]:
        """Views of the terms in one column alone, from degree 0 up."""
        places = [self.places[(column,) * power] for power in range(1, self.degree + 1)]
        return [terms[place] for place in [0, *places]]

    def multiply(self, terms: Floats) -> None:
        """Fill in each remaining term as the product of two earlier ones."""
        if self.degree < 2:
            return
        for product, place in self.places.items():
            # An orthogonal term is its last column's polynomial times the rest; a monomial, its
            # last factor times the rest.
            cut = product.index(product[-1]) if self.recurrences else len(product) - 1
            if cut:
                left, right = self.places[product[:cut]], self.places[product[cut:]]
                np.multiply(terms[left], terms[right], out=terms[place])

    def monomial_weights(self) -> Floats:
        """Column j holds the weights, on this orthogonal basis, that add up to monomial j."""
        change = np.eye(self.first_number + len(self.places))
        if self.recurrences:
            polynomials = [0, *self.places.values()]
            block = np.ones((len(polynomials), len(polynomials)))
            for column, recurrence in enumerate(self.recurrences):
                single = np.eye(self.degree + 1)
                for power in range(self.degree):
                    single[:, power + 1] = recurrence @ single[:-1, power]
                powers = [product.count(column) for product in [(), *self.places]]
                block *= single[np.ix_(powers, powers)]
            change[np.ix_(polynomials, polynomials)] = block
        return change


def fit_monomials(features: Features, degree: int, *, standardize: bool) -> tuple[Basis, Floats]:
    """Return the basis and the training rows' terms. Centring leaves the intercept on its own."""
    basis = _layout(features, degree)
    terms, z = basis.encoded(features)
    number_scaler = standardize_rows(z) if standardize else None
    mean = np.zeros((len(terms), 1))
    divisor = np.ones((len(terms), 1))
    indicators = slice(1, basis.first_number)
    first_product = basis.first_number + len(z)
    unscaled = slice(first_product if standardize else basis.first_number, None)
    with np.errstate(over="ignore", invalid="ignore"):
        basis.multiply(terms)
        if not standardize and not np.isfinite(np.einsum("ij,ij", terms, terms)):
            raise InputError(
                _(
                    "Raw features overflow at degree {degree}. Standardise them, or lower the "
                    "degree.",
                    degree=degree,
                )
            )
    mean[indicators] = standardize_rows(terms[indicators], scale=False)[0]
    mean[unscaled], divisor[unscaled] = standardize_rows(terms[unscaled], scale=standardize)
    spreads = np.ones(len(terms) - 1)
    not_scaled = terms[indicators] if standardize else terms[1:]
    spreads[: len(not_scaled)] = root_mean_squares(not_scaled)
    term_scaler = mean[1:], divisor[1:]
    basis = replace(basis, number_scaler=number_scaler, term_scaler=term_scaler, spreads=spreads)
    return basis, terms[: basis.size(degree)]


def fit_orthogonal(features: Features, degree: int) -> tuple[Basis, Floats]:
    """Return the basis and the training rows' terms."""
    basis = _layout(features, degree)
    terms, z = basis.encoded(features)
    number_scaler = standardize_rows(z)
    columns = range(len(z)) if degree > 1 else []
    recurrences = [learn_polynomials(basis.powers_of(column, terms)) for column in columns]
    basis = replace(basis, number_scaler=number_scaler, recurrences=tuple(recurrences))
    basis.multiply(terms)
    return basis, terms[: basis.size(degree)]


def _layout(features: Features, degree: int) -> Basis:
    terms = count_terms(features, max(degree, 1))
    if terms > MAX_TERMS or terms * len(features) > MAX_TERM_CELLS:
        raise InputError(
            _(
                "Degree {degree} makes {terms:,} terms for each of {rows:,} rows; the limits are "
                "{most_terms:,} terms and {most_cells:,} rows × terms. "
                "Lower the degree, or use fewer features.",
                degree=degree,
                terms=terms,
                rows=len(features),
                most_terms=MAX_TERMS,
                most_cells=MAX_TERM_CELLS,
            )
        )
    encoder = Encoder(features)
    places = _places(len(features.numbers), max(degree, 1), 1 + len(encoder.indicators))
    return Basis(encoder, degree, places)


@lru_cache(maxsize=8)  # every fold asks for the same
def _places(columns: int, degree: int, first: int) -> Mapping[tuple[int, ...], int]:
    products: list[tuple[int, ...]] = []
    for power in range(1, degree + 1):
        products += combinations_with_replacement(range(columns), power)
    return dict(zip(products, count(first)))
