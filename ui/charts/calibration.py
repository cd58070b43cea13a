"""Probabilities against what happened."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from core.text import _
from core.wording import quoted

from ..live import Chart
from . import style
from .style import axis

if TYPE_CHECKING:
    from core.scoring.calibration import Calibration


def calibration_chart(models: Mapping[str, Calibration], positive: str) -> Chart:
    highest = max(max(own.said.max(), own.seen.max()) for own in models.values())
    top = 1.0 if highest > 0.5 or highest == 0 else float(highest)
    traces = [style.guide(_("Perfect"), [0, top], [0, top])]
    for index, (name, own) in enumerate(models.items()):
        colour = style.series(index)
        sizes = 5 + 14 * np.sqrt(own.rows / own.rows.max())
        look = {"mode": "lines+markers", "marker": {"size": sizes}}
        traces.append(style.line(name, own.said, own.seen, colour, width=1.5, **look))
    limits = style.padded([0, top], by=0.04)
    across = axis(_("predicted probability of {label}", label=quoted(positive)), limits)
    note = _("All rows, in up to ten bins. Larger points hold more rows.")
    return Chart(_("Calibration"), traces, across, axis(_("share that really are"), limits), note)
