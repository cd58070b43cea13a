"""The verdict's comparison of models."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, Ints
from core.scoring.losses import METRICS
from core.text import _, sentences
from core.wording import number, quoted, quoted_listing, share

from ..charts import style
from ..charts.style import INK, VALID, axis, dots, padded
from ..live import Chart, Grid, Trace, View
from . import phrases
from .headline import headline

if TYPE_CHECKING:
    from core.diagnosis import Finding
    from core.selection.search import Entry, Progress
    from core.selection.verdict import Verdict

WILD = 1.5  # times the baseline's worst fold


def view(verdict: Verdict, table: str, findings: Sequence[Finding] = ()) -> View:
    chart = _chart(verdict.entries, verdict.chosen)
    return View(headline(verdict, table, findings), [chart, _table(verdict)])


def so_far(progress: Progress) -> View:
    """What the search has found while it is still running."""
    leader = min(progress.entries, key=lambda entry: entry.error)
    sentence = _(
        "Still searching. So far {model} leads, with {metric} {error}.",
        model=quoted(leader.model.label),
        metric=leader.scored.metric.label,
        error=number(leader.error),
    )
    rows = [(entry.title, _cells(entry)) for entry in progress.entries]
    return View(sentence, [_chart(progress.entries), Grid(_head(leader), rows, kind="")])


def _chart(entries: Sequence[Entry], chosen: Entry | None = None) -> Chart:
    metric = entries[0].scored.metric
    by_fold = np.array([entry.scored.errors() for entry in entries]) ** metric.power
    limits = padded(by_fold.min(), min(by_fold.max(), WILD * by_fold[0].max()))
    places = np.arange(len(entries))
    titles = tuple(entry.title for entry in entries)

    def points(name: str, x: Floats, y: Ints, colour: str, symbol: str, size: int) -> Trace:
        named = {"y": np.array(titles, dtype=object)[y]}
        return dots(name, x, y, colour, symbol=symbol, size=size, meta=named)

    overall = np.array([entry.error for entry in entries])
    each = np.repeat(places, by_fold.shape[1])
    traces = [
        points(_("Each fold"), by_fold.ravel(), each, style.tint(VALID, 0.7), "circle", 8),
        points(_("All folds"), overall, places, INK, "line-ns-open", 16),
    ]
    if chosen:
        place = places[[entries.index(chosen)]]
        traces.append(points(_("Chosen"), overall[place], place, INK, "circle-open", 20))
    across = axis(_("validation {metric}", metric=metric.label), limits)
    down = style.downward_axis(titles)
    note = _("Further left is better.")
    return Chart(_("The same folds for every model"), traces, across, down, note)


def _head(entry: Entry) -> list[str]:
    return ["", _("Setting"), entry.scored.metric.label, _second_score(entry)[0]]


def _second_score(entry: Entry) -> tuple[str, str]:
    """Its name and value. Of two classes, an accuracy would need a threshold for each model."""
    scored = entry.scored
    if not scored.task.classify:
        return METRICS["mae"].label, number(scored.error("mae"))
    if len(scored.task.labels) == 2:
        return _("AUC"), share(scored.auc)
    return _("Accuracy"), share(scored.accuracy)


def _cells(entry: Entry) -> list[str]:
    return [entry.setting, number(entry.error), _second_score(entry)[1]]


def _table(verdict: Verdict) -> Grid:
    head = _head(verdict.chosen)
    rows = [(title(verdict, entry), _cells(entry)) for entry in verdict.entries]
    if weights := verdict.blend_weights:
        head.append(_("In the blend"))
        for entry, (_title, cells) in zip(verdict.entries, rows, strict=True):
            cells.append(f"{weights[entry.key]:.0%}" if entry.key in weights else "")
    return Grid(head, rows, _note(verdict), kind="")


def title(verdict: Verdict, entry: Entry) -> str:
    if entry is verdict.recommended:
        return _("{model} (recommended)", model=entry.title)
    return phrases.baseline(verdict.task) if entry is verdict.baseline else entry.title


def _note(verdict: Verdict) -> str:
    notes = [
        _(
            "Each model's own error on the validation rows of {folds}. The error to expect also "
            "allows for the luck of the search.",
            folds=phrases.folds(verdict.task),
        )
    ]
    if verdict.stands_in:
        notes.append(_("These folds stand in for leave-one-out, which is too much work here."))
    if verdict.skipped:
        titles = quoted_listing(verdict.skipped)
        notes.append(_("Left out, as too much for this table: {models}.", models=titles))
    return sentences(*notes)
