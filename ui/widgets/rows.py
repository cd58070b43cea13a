"""Rows of the user's table, listed."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd
import streamlit as st

from core import Table
from core.arrays import Floats, Ints
from core.export import to_csv
from core.text import _, ngettext, sentences

from ..live.display import WHOLE_NAME, Display
from ..state import costs, language
from ..state.language import translated
from . import downloads, messages

MOST_ROWS, MOST_COLUMNS = 100, 60
WORST_ROWS = 10


def listed(
    table: Table,
    positions: Ints,
    first: Mapping[str, np.ndarray],
    key: str = "rows",
    identifiers: Sequence[str] = (),
) -> None:
    """The rows at `positions`, behind `first` and their identifiers. The download holds all."""
    own = table.frame[list(dict.fromkeys([*identifiers, *table.frame]))]
    lead = {_("source row"): table.rows[positions], **first}
    named = {translated(name): values for name, values in lead.items()}

    def frame(rows: int | None = None, columns: int | None = None) -> pd.DataFrame:
        part = own.iloc[positions[:rows], :columns].reset_index(drop=True)
        leading = {}
        for name, values in named.items():
            while name in part:
                name += " "
            leading[name] = np.asarray(values)[:rows]
        return pd.concat([pd.DataFrame(leading), part], axis=1)

    grid(frame(MOST_ROWS, MOST_COLUMNS))
    if cut := what_is_cut(len(positions), table.frame.shape[1]):
        messages.note(cut)
    label = ngettext("Download this row", "Download all {count:,} rows", len(positions))
    downloads.button(
        translated(label),
        lambda: to_csv(frame()),
        "foldwise-rows.csv",
        costs.writing(len(positions) * own.shape[1]),
        key=f"{key}_csv",
        icon=":material/download:",
    )


def grid(frame: pd.DataFrame, height: int | Literal["auto", "content"] = "auto") -> None:
    """With very long names and cells cut short."""
    display = Display(language.tag())

    def cut(cell: object) -> object:
        return display(cell, WHOLE_NAME) if isinstance(cell, str) else cell

    shown = frame.set_axis(display.distinct(frame.columns), axis="columns")
    for name in shown.select_dtypes(["object", "string", "category"]):
        shown[name] = shown[name].astype(object).map(cut)
    st.dataframe(shown, hide_index=True, placeholder="", height=height)


def what_is_cut(rows: int, columns: int) -> str:
    few_rows = _("The first {most} of {count:,} rows are shown.", most=MOST_ROWS, count=rows)
    few_columns = _(
        "The first {most} of {count:,} columns are shown.", most=MOST_COLUMNS, count=columns
    )
    return sentences(
        few_rows if rows > MOST_ROWS else "", few_columns if columns > MOST_COLUMNS else ""
    )


def worst(table: Table, positions: Ints, y: Floats, predicted: Floats) -> None:
    rows = pd.Series(np.abs(y - predicted)).nlargest(WORST_ROWS).index.to_numpy()
    residuals = y[rows] - predicted[rows]
    first: dict[str, Floats] = {
        _("actual"): y[rows],
        _("predicted"): predicted[rows],
        _("residual"): residuals,
    }
    listed(table, positions[rows], first, key="worst_rows")
