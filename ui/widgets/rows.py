"""Rows of the user's table, listed."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import Table
from core.arrays import Floats, Ints

MOST_ROWS, MOST_COLUMNS = 100, 60


def listed(table: Table, positions: Ints, first: dict[str, Any]) -> None:
    """The rows at `positions`, behind the columns in `first`."""
    frame = table.frame.iloc[positions[:MOST_ROWS], :MOST_COLUMNS].reset_index(drop=True)
    lead = {"source row": table.rows[positions]} | first
    for name, values in reversed(lead.items()):
        while name in frame:
            name += " "
        frame.insert(0, name, values[:MOST_ROWS])
    st.dataframe(frame, hide_index=True, placeholder="")
    sizes = {"rows": (MOST_ROWS, len(positions)), "columns": (MOST_COLUMNS, table.frame.shape[1])}
    if cuts := [f"{most} of {n:,} {what}" for what, (most, n) in sizes.items() if n > most]:
        st.caption(f"The first {' and '.join(cuts)}.")


def worst(table: Table, positions: Ints, y: Floats, predicted: Floats) -> None:
    rows = pd.Series(np.abs(y - predicted)).nlargest(10).index.to_numpy()
    y, predicted = y[rows], predicted[rows]
    listed(table, positions[rows], {"actual": y, "predicted": predicted, "residual": y - predicted})
