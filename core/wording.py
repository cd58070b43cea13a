"""Numbers as people read them: few digits, and never "nan" or "1.9e15"."""

import math

from .task import Model

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """
    >>> [number(v) for v in (50.17234, 1234567.8, 0.5, 1.9e15, -2e-7, math.nan)]
    ['50.17', '1,234,568', '0.5000', '1.9 × 10¹⁵', '−2.0 × 10⁻⁷', 'undefined']
    """
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "off the scale"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -5 < int(exponent) < 12:
        text = f"{value:,.{max(digits - 1 - int(exponent), 0)}f}" if value else "0"
    else:
        mantissa, exponent = f"{value:.1e}".split("e")
        text = f"{mantissa} × 10{str(int(exponent)).translate(SUPERSCRIPTS)}"
    return text.replace("-", "−")


def setting(value: float) -> str:
    """A round value, such as a penalty, without padding.

    >>> [setting(v) for v in (0, 0.000016, 2.5, 1e9)]
    ['0', '0.000016', '2.5', '1,000,000,000']
    """
    return f"{value:,.9f}".rstrip("0").rstrip(".")


def share(value: float) -> str:
    """A score from 0 to 1."""
    return number(value) if not abs(value) < 100 else f"{value:.3f}".replace("-", "−")


def penalty_name(*, classify: bool) -> str:
    return "C" if classify else "alpha"


def model_name(model: Model, *, classify: bool) -> str:
    penalty = f"{penalty_name(classify=classify)} {setting(model.penalty)}"
    return f"degree {model.degree}, {penalty if model.penalty else 'no penalty'}"
