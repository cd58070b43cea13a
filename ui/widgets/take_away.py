"""The verdict's downloads. Each is built when it is asked for, outside the session."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.export import NewRows, out_of_fold_table, script_bundle, to_csv
from core.families import Cost
from core.selection.verdict import Verdict
from core.text import _

from ..state import costs, language, other_files
from ..state.language import translated
from ..state.study import Study
from . import messages, new_rows
from .downloads import button

ADDED_COLUMNS = 4  # such as the source row, the fold and the target


def downloads(now: Study, found: Verdict, report: Callable[[], bytes]) -> None:
    catalogue = language.catalogue()
    reading = NewRows(now.source.table.format, _missing_codes(now), new_rows.coverage(found))
    script = partial(script_bundle, found, reading)

    def predictions() -> bytes:
        return to_csv(out_of_fold_table(found, now.rows.table, now.identifiers, catalogue))

    rows, columns = len(now.task), len(now.task.features.names)
    table_cost = costs.writing(rows * (columns + ADDED_COLUMNS))
    answers_cost = costs.writing(costs.answers(now.task, rows) + rows * ADDED_COLUMNS)
    offered: list[tuple[str, Callable[[], bytes], str, Cost]] = [
        (_("Report"), report, "foldwise-report.html", costs.fitting(now.task, found.chosen.model)),
        (_("scikit-learn script and table"), script, "foldwise-script.zip", table_cost),
        (_("Out-of-fold predictions"), predictions, "foldwise-predictions.csv", answers_cost),
    ]
    with st.container(horizontal=True):
        for label, build, name, cost in offered:
            button(translated(label), build, name, cost, icon=":material/download:")
    if found.chosen.is_own and not now.standardize:
        messages.note(
            _("scikit-learn loses digits on high powers of raw features: the script may differ.")
        )


def _missing_codes(now: Study) -> dict[str, list[str]]:
    """What the user has called missing, when the file was read or from the diagnosis."""
    chosen = other_files.shared_overrides()
    codes = {
        name: [*chosen.get("missing", ()), *chosen.get("missing_in", {}).get(name, ())]
        for name in now.task.features.names
    }
    for code in now.repairs.missing_codes:
        if code.column in codes:
            codes[code.column].append(repr(code.value))
    return codes
