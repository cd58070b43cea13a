"""One typical row, with a field for each column that the user may change."""

from functools import partial

import streamlit as st

from core import Table
from core.prediction.typical import BLANK, Field, Value, one_row
from core.text import _

from .. import escape
from ..state.setting import Setting
from ..state.settings.prediction import EDITED_COLUMNS, ROW_CHANGES
from . import controls, messages
from .binding import showing

FIRST_FIELDS, ABREAST = 6, 2


def edit(fields: list[Field]) -> Table:
    by_column = {field.column: field for field in fields}
    shown = tuple(by_column)[:FIRST_FIELDS]
    grid = st.container()
    if len(fields) > FIRST_FIELDS:
        help = _("The other columns keep their median, or their commonest label.")
        label = _("Columns to change")
        shown = controls.several(label, EDITED_COLUMNS, list(by_column), default=shown, help=help)
    changes = {
        column: value
        for column, value in ROW_CHANGES.get().items()
        if column in shown and by_column[column].allows(value)
    }
    with grid:
        messages.note(_("A typical row. Change it, or upload rows of your own."))
        cells = st.columns(ABREAST)
        for place, column in enumerate(shown):
            with cells[place % ABREAST]:
                _draw(by_column[column], changes.get(column, by_column[column].typical))
    if changes:
        controls.button(_("Back to the typical row"), "reset_row", ROW_CHANGES.forget)
    return one_row(fields, changes)


def _draw(field: Field, value: Value) -> None:
    label, key = escape.markdown(field.column), f"field_{field.column}"
    store = partial(_store, field.column)
    if field.labels:
        names = {option: option or _("(missing)") for option in field.labels}
        setting = Setting(key, str, BLANK)
        controls.select(label, setting, names, value=str(value), store=store)
    elif field.is_date:
        controls.text(label, Setting(key, str, BLANK), str(value), store)
    else:
        number = None if value == BLANK else value
        with showing(number, key, ROW_CHANGES.scope, store) as tie:
            st.number_input(label, value=None, step=field.step, format="%.12g", **tie)


def _store(column: str, value: Value | None) -> None:
    ROW_CHANGES.put(ROW_CHANGES.get() | {column: BLANK if value is None else value})
