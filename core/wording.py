"""Numbers and names as people read them: few digits, and never "nan" or "1.9e15"."""

import math
from collections.abc import Iterable, Sequence

from .text import Message, _, comma_separated

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SHOWN = 5  # items of a listing
MOST_DECIMALS = 5  # of a percentage
LONGEST = 40  # characters of a quotation


def number(value: float, digits: int = 4) -> str:
    """
    >>> [number(v) for v in (50.17234, 1234567.8, 0.5, 1.9e15, -2e-7, math.nan)]
    ['50.17', '1,234,568', '0.5000', '1.900 × 10¹⁵', '−2.000 × 10⁻⁷', 'undefined']
    """
    if math.isnan(value):
        return _("undefined")
    if math.isinf(value):
        return _("off the scale")
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -5 < int(exponent) < 12:
        text = f"{value:,.{max(digits - 1 - int(exponent), 0)}f}" if value else "0"
    else:
        text = _power_of_ten(mantissa, exponent)
    return text.replace("-", "−")


def setting(value: float) -> str:
    """A round value, such as a penalty, without padding.

    >>> [setting(v) for v in (0, 0.000016, 2.5, 1e9, 1.6e-12)]
    ['0', '0.000016', '2.5', '1,000,000,000', '1.6 × 10⁻¹²']
    """
    if not math.isfinite(value):
        return number(value)
    if value and not 1e-8 <= abs(value) < 1e12:
        mantissa, exponent = f"{value:.6e}".split("e")
        return _power_of_ten(mantissa.rstrip("0").rstrip("."), exponent)
    return f"{value:,.9f}".rstrip("0").rstrip(".")


def share(value: float, decimals: int = 3) -> str:
    """A score from 0 to 1.

    >>> share(0.8141), share(-1e-17)
    ('0.814', '0.000')
    """
    return number(value) if not abs(value) < 100 else f"{value:z.{decimals}f}".replace("-", "−")


def percent(part: float) -> str:
    """With as many decimals as it takes not to round some to none, or most to all.

    >>> percent(0.126), percent(0.0004), percent(0.998)
    ('13%', '0.04%', '99.8%')
    """
    decimals = 0
    while 0 < part < 1 and not 0 < round(100 * part, decimals) < 100 and decimals < MOST_DECIMALS:
        decimals += 1
    return f"{part:.{decimals}%}" if part >= 0 else _("undefined")


def typed(value: float) -> str:
    """A value that the user chose, with all its digits.

    >>> typed(9.25), typed(163000.0), typed(-7.63e98)
    ('9.25', '163000', '−7.63 × 10⁹⁸')
    """
    mantissa, _e, exponent = f"{value:.15g}".partition("e")
    mantissa = mantissa.replace("-", "−")
    return _power_of_ten(mantissa, exponent) if exponent else mantissa


def _power_of_ten(mantissa: str, exponent: str) -> str:
    return f"{mantissa} × 10{str(int(exponent)).translate(SUPERSCRIPTS)}"


def listing(items: Sequence[str]) -> str:
    """Join items as in a sentence, and count those past the first few.

    >>> listing("ab"), listing("abcdefg")
    ('a and b', 'a, b, c, d, e and 2 more')
    """
    if len(items) > SHOWN:
        shown = comma_separated(items[:SHOWN])
        return _("{items} and {count:,} more", items=shown, count=len(items) - SHOWN)
    if len(items) == 1:
        return items[0]
    return _("{items} and {last}", items=comma_separated(items[:-1]), last=items[-1])


def quoted(text: str) -> str:
    """Show a user's text on one short line."""
    if not isinstance(text, Message):
        text = " ".join(text[: 2 * LONGEST].split())
        if len(text) > LONGEST:
            text = f"{text[:LONGEST]}…"
    return _('"{text}"', text=text)


def quoted_listing(texts: Iterable[str]) -> str:
    return listing([quoted(text) for text in texts])
