"""A family's fits at nine values of its setting."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from core.scoring.losses import METRICS
from core.text import _, sentences
from core.wording import number

from ..charts.style import TEST
from ..live import Chart, View, at
from .advice import choice

if TYPE_CHECKING:
    from core.arrays import Ints
    from core.selection.tuning import Tuning

PANELS = 9
CHAPTER_ALPHAS = [0, 1, 10, 1e3, 1e5, 1e6, 1e7, 1e8, 1e9]  # for raw features
FRAMED = {"showline": True, "mirror": True, "linecolor": TEST, "linewidth": 3}


def view(tuning: Tuning, picture: Chart) -> View:
    advice = tuning.advice
    metric = METRICS[advice.sweep.metric].label
    charts = []
    for position in _positions(tuning, tuning.telling_positions(PANELS)):
        value, error = choice(tuning, position), number(advice.valid[position])
        title = _("{choice} · {metric} {error}", choice=value, metric=metric, error=error)
        chart = _panel(picture, position, title)
        if position == advice.advised:
            title = _("Advised: {value}", value=title)
            chart = replace(chart, title=title, x=chart.x | FRAMED, y=chart.y | FRAMED)
        charts.append(chart)
    about = _("Each fit comes with its validation {metric}.", metric=metric)
    if advice.advised is None:
        advised = _("No value clearly beats the baseline.")
    else:
        advised = _("The advised value is {choice}.", choice=choice(tuning, advice.advised))
    return View(sentences(about, advised, picture.note), charts, "nine")


def unscored(tuning: Tuning, picture: Chart) -> View:
    positions = _positions(tuning, tuning.blind_positions(PANELS))
    charts = [_panel(picture, position, choice(tuning, position)) for position in positions]
    ask = _("Which of these would do best on new rows? Make your guess on the Live tab.")
    return View(sentences(ask, picture.note), charts, "nine")


def _panel(picture: Chart, position: int, title: str) -> Chart:
    return replace(picture, title=title, traces=at(picture.traces, position), note="")


def _positions(tuning: Tuning, usual: Ints) -> Ints:
    values = tuning.advice.sweep.values
    if not tuning.terms.standardize and np.isin(CHAPTER_ALPHAS, values).all():
        return np.searchsorted(values, CHAPTER_ALPHAS)
    return usual
