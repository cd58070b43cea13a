"""What shuffled and forward folds promise, on generated data that drifts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.text import _, sentences
from core.wording import number

from ..charts.curves import Curves, Scale, curves_chart
from ..charts.style import INK, SERIES, TEST, TRAIN, VALID, axis, line, padded
from ..live import Chart, Frames, View

if TYPE_CHECKING:
    from core.experiments.drift import Drift


def view(found: Drift) -> View:
    curves: Curves = {
        _("Shuffled folds"): (SERIES[0], found.shuffled),
        _("Forward folds"): (VALID, found.forward),
        _("Test rows"): (TEST, found.test),
    }
    promises = curves_chart(
        _("What each method promises"),
        Scale.even(_("drift"), found.drifts),
        curves,
        _("MSE"),
        padded([0], found.shuffled, found.forward, found.test),
        _(
            "Mean of {histories} histories. The test rows show what really happens.",
            histories=found.histories,
        ),
    )
    said = Frames(_sentence(found, position) for position in range(len(found.drifts)))
    return View(said, [_history(found), promises])


def _sentence(found: Drift, position: int) -> str:
    errors = _(
        "At drift {drift:.2f}, shuffled folds promise an MSE of {shuffled} and forward folds "
        "{forward}; the future brings {test}.",
        drift=found.drifts[position],
        shuffled=number(found.shuffled[position], 3),
        forward=number(found.forward[position], 3),
        test=number(found.test[position], 3),
    )
    if found.does_shuffling_flatter(position):
        why = _(
            "Shuffling flatters the model: it trains on each validation row's neighbours in time."
        )
        return sentences(errors, why)
    return sentences(errors, _("Later rows are much like earlier ones, so both come close."))


def _history(found: Drift) -> Chart:
    roles = [(_("Training"), TRAIN), (_("Validation"), VALID), (_("Test: the future"), TEST)]
    traces = [
        line(name, period, Frames(found.y[:, period]), colour, width=1.5)
        for (name, colour), period in zip(roles, found.periods, strict=True)
    ]
    ends = np.array([0, found.y.shape[1] - 1])
    traces.append(line(_("Fit"), ends, Frames(found.trend[:, ends]), INK))
    across, up = axis(_("time"), padded(ends, by=0.02)), axis("y", padded(found.y))
    note = _("Generated data: noise around a level that wanders. The last forward fold is shown.")
    return Chart(_("One history"), traces, across, up, note)
