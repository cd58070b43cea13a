"""The verdict's downloads. Each is built when it is asked for, outside the session."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.export import NewRows, out_of_fold_table, script_bundle, to_csv
from core.selection.verdict import Verdict
from core.text import _

from ..state import files, language
from ..state.language import translated
from ..state.study import Study
from . import messages, new_rows


def downloads(now: Study, found: Verdict, report: Callable[[], bytes]) -> None:
    catalogue = language.catalogue()
    reading = NewRows(now.source.table.format, _missing_codes(now), new_rows.coverage(found))
    script = partial(script_bundle, found, reading)

    def predictions() -> bytes:
        return to_csv(out_of_fold_table(found, now.rows.table, now.identifiers, catalogue))

    offered: list[tuple[str, str, Callable[[], bytes]]] = [
        (_("Report"), "foldwise-report.html", report),
        (_("scikit-learn script and table"), "foldwise-script.zip", script),
        (_("Out-of-fold predictions"), "foldwise-predictions.csv", predictions),
    ]
    with st.container(horizontal=True):
        for label, name, build in offered:
            icon = ":material/download:"
            st.download_button(translated(label), build, name, icon=icon, on_click="ignore")
    if found.chosen.is_own and not now.standardize:
        messages.note(
            _("scikit-learn loses digits on high powers of raw features: the script may differ.")
        )


def _missing_codes(now: Study) -> dict[str, list[str]]:
    """What the user has called missing, when the file was read or from the diagnosis."""
    chosen = files.shared_overrides()
    codes = {
        name: [*chosen.get("missing", ()), *chosen.get("missing_in", {}).get(name, ())]
        for name in now.task.features.names
    }
    for code in now.repairs.missing_codes:
        if code.column in codes:
            codes[code.column].append(repr(code.value))
    return codes
