"""A column as dates, and what was assumed to read it so."""

from ..text import _
from .arrays import Cells, matches, sample
from .column import Column, Values
from .date_forms import from_minguo, is_minguo, spell_out
from .dates import DATE, read_dates
from .notes import Topic

_UNDOUBTED_YEARS = range(1969, 2030)


def are_dotted_months(cells: Cells) -> bool:
    """Recognise 01.2021, which would pass for a number but for its leading zero."""
    return bool(
        matches(sample(cells), r"0[1-9]\.(?:19|20)\d\d").any()
        and matches(cells.drop_null(), r"(?:0[1-9]|1[0-2])\.(?:19|20)\d\d").all()
    )


def as_dates(column: Column) -> Values | None:
    if not column.resembles(DATE):
        return None
    cells, conventions = column.cells, column.conventions
    if column.choices.kind == "date":
        if is_minguo(cells):
            column.note(Topic.MINGUO)
            cells = from_minguo(cells)
        cells = spell_out(cells, conventions.languages)
    dates = read_dates(cells, conventions.day_first, either=not conventions.order_chosen)
    if not column.accepts(dates.values, "date"):
        return None

    if dates.short_years and any(year not in _UNDOUBTED_YEARS for year in dates.short_years):
        first, last = dates.short_years
        # Translators: a span of years.
        column.note(Topic.CENTURY, _("{first} to {last}", first=first, last=last), doubt=True)
    if dates.zoned:
        column.note(Topic.ZONES)
    if dates.ordered and all(dates.proofs) and not conventions.order_chosen:
        column.note(Topic.BOTH_ORDERS, doubt=True)
    elif dates.ordered and not any(dates.proofs) and not conventions.order_sure:
        column.note(Topic.DAY_GUESSED if conventions.day_first else Topic.MONTH_GUESSED, doubt=True)
    return dates.values
