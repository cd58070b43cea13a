"""The diagnosis, with a button for each remedy."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from core.diagnosis import Finding
from core.diagnosis.finding import ChangeFolds, DropColumns, DropCopies, MarkMissing, Remedy
from core.text import _, sentences
from core.wording import listing, quoted, quoted_listing, typed

from .. import escape
from ..state.language import translated
from ..state.settings.splitting import LEAVE_ONE_OUT, SCHEME, SCHEME_COLUMN
from ..state.settings.task import FEATURES, REPAIRS
from ..state.study import Study
from . import controls, messages


def show(now: Study, findings: Sequence[Finding]) -> None:
    if not findings:
        messages.success(_("Every check passed."))
    for place, finding in enumerate(findings):
        say = messages.warning if finding.severity == "warning" else messages.info
        say(sentences(finding.sentence, finding.next_step))
        if finding.remedies:
            with st.container(horizontal=True):
                _buttons(now, finding.remedies, place)


def _buttons(now: Study, remedies: Sequence[Remedy], place: int) -> None:
    for number, remedy in enumerate(remedies):
        controls.button(
            escape.markdown(translated(_label(remedy))),
            f"remedy_{place}_{number}",
            partial(_apply, remedy, now.task.kind, now.choice.features),
            icon=":material/build:",
        )


def _label(remedy: Remedy) -> str:
    match remedy:
        case DropColumns(columns):
            return _("Drop {columns}", columns=quoted_listing(columns))
        case MarkMissing(codes):
            values = dict.fromkeys(typed(code.value) for code in codes)
            return _("Mark {codes} as missing", codes=listing(list(values)))
        case DropCopies():
            return _("Leave the copies out")
        case ChangeFolds("grouped", column):
            return _("Group the folds by {column}", column=quoted(column))
        case _:
            return _("Run the folds forward by {column}", column=quoted(remedy.column))


def _apply(remedy: Remedy, kind: str, features: tuple[str, ...]) -> None:
    repairs = REPAIRS.get()
    match remedy:
        case DropColumns(columns):
            FEATURES[kind].put(tuple(name for name in features if name not in columns))
        case MarkMissing(codes):
            every = dict.fromkeys((*repairs.missing_codes, *codes))
            REPAIRS.put(replace(repairs, missing_codes=tuple(every)))
        case DropCopies(compared):
            REPAIRS.put(replace(repairs, distinct_in=compared))
        case ChangeFolds(scheme, column):
            SCHEME.put(scheme)
            SCHEME_COLUMN[scheme].put(column)
            LEAVE_ONE_OUT.put(False)
