"""A linear family's weights along its slider."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.text import _, comma_separated, sentences
from core.wording import listing

from ..charts.curves import LEGEND_PATHS, Scale, weight_chart
from ..live import Chart, Frames, Grid

if TYPE_CHECKING:
    from core.families.path import Weights
    from core.selection.tuning import Tuning

NEARBY = 4  # positions on each side of the advised one, whose weights the axis has room for
NAMED_IN_NOTE, NAMED_IN_TABLE = 3, 10


def chart(tuning: Tuning, weights: Weights, scale: Scale) -> Chart:
    advice, start = tuning.advice, tuning.family.setting.for_task(tuning.task).start
    is_near = np.abs(np.arange(len(scale.values)) - advice.pick) <= NEARBY
    suit = weights.values[is_near | (scale.values == start)]
    strongest = weights.by_influence(advice.pick)
    note: str = _("Fitted to the training rows.")
    leading = [term for term in strongest[:NAMED_IN_NOTE] if weights.values[advice.pick, term]]
    if leading and len(weights.names) > LEGEND_PATHS:
        names = listing([weights.names[term] for term in leading])
        note = sentences(note, _("Those that matter most: {terms}.", terms=names))
    # The largest weight may be a rare category's, which matters little, but readers look for it.
    largest = np.abs(weights.values[advice.pick]).argmax()
    ranking = np.array(list(dict.fromkeys([*leading, largest, *strongest])))
    return weight_chart(scale, weights.values, weights.names, suit, note, ranking)


def what_is_left(weights: Weights) -> Grid | None:
    """For a path on which weights reach exactly zero."""
    counts = np.count_nonzero(weights.values, axis=1)
    if counts.min() == counts.max():
        return None
    every = list(dict.fromkeys(column for columns in weights.columns for column in columns))
    left = [weights.columns_left(position) for position in range(len(counts))]
    dropped = [[column for column in every if column not in kept] for kept in map(set, left)]
    rows = [_row(_("Columns left"), left, len(every))]
    if len(every) > 1:
        rows.append(_row(_("Dropped"), dropped, len(every)))
    if len(weights.names) > len(every):
        terms = [
            [weights.names[term] for term in weights.by_influence(position)[:count]]
            for position, count in enumerate(counts)
        ]
        rows.append(_row(_("Terms left"), terms, len(weights.names)))
    return Grid([_("What is left"), _("The strongest come first")], rows, kind="wide names")


def _row(title: str, names: list[list[str]], total: int) -> tuple[Frames, list[Frames]]:
    titles = (
        _("{title}: {count:,} of {total:,}", title=title, count=len(frame), total=total)
        for frame in names
    )
    return Frames(titles), [Frames(map(_first_few, names))]


def _first_few(names: list[str]) -> str:
    shown, rest = comma_separated(names[:NAMED_IN_TABLE]), len(names) - NAMED_IN_TABLE
    if rest > 0:
        return _("{items} and {count:,} more", items=shown, count=rest)
    return shown or _("none")
