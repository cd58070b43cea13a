"""A family's page: the same pictures whatever the family, and one more if its path offers it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.scoring.losses import METRICS
from core.text import _
from core.wording import number

from ..charts.fit import fit_chart
from ..charts.sweep import scale_of, stopping_chart, sweep_chart, training_chart
from ..live import Chart, Frames, Grid, Text, View, column
from . import advice as words
from . import first_splits, phrases, side_by_side, weights
from .question import Question

if TYPE_CHECKING:
    from core.selection.tuning import Tuning

    from ..charts.curves import Scale


@dataclass(frozen=True)
class Pictures:
    answer: View
    question: Question
    brief_answer: View  # with the fit and the errors alone
    brief_question: Question
    grid: View
    unscored_grid: View


def pictures(tuning: Tuning, table: str) -> Pictures:
    advice = tuning.advice
    scale, positions = scale_of(tuning.family.setting, advice), range(len(advice.valid))
    fit = fit_chart(tuning.task, tuning.holdout, tuning.path.predict)
    own = _own(tuning, scale)
    stopping = [stopping_chart(advice, scale)] if tuning.family.setting.stops_early else []

    told = Frames(words.sentence(tuning, position) for position in positions)
    errors = sweep_chart(advice, scale)
    asked, training = words.asking(tuning), training_chart(advice, scale)
    replies = [words.reply(tuning, position) for position in positions]
    return Pictures(
        answer=View(told, [fit, errors, *stopping, *own, _scores(tuning, table)]),
        question=Question(View(asked, [fit, training, *own]), replies),
        brief_answer=View(told, [fit, errors], "short"),
        brief_question=Question(View(asked, [fit, training], "short"), replies),
        grid=side_by_side.view(tuning, fit),
        unscored_grid=side_by_side.unscored(tuning, fit),
    )


def _own(tuning: Tuning, scale: Scale) -> list[Chart | Grid]:
    """What the fits to the training rows have to show, besides their predictions."""
    panels: list[Chart | Grid] = []
    if found := tuning.path.named_weights(tuning.task.labels):
        panels.append(weights.chart(tuning, found, scale))
        if left := weights.what_is_left(found):
            panels.append(left)
    if root := tuning.path.first_splits(first_splits.LEVELS):
        panels.append(first_splits.grid(tuning.task, root, scale.values))
    return panels


def _scores(tuning: Tuning, table: str) -> Grid:
    advice, metric = tuning.advice, METRICS[tuning.advice.sweep.metric].label
    scores = advice.train, advice.valid, advice.standard_errors
    choices = [words.choice(tuning, position) for position in range(len(advice.valid))]

    def row(position: int) -> list[Text]:
        return [number(score[position]) for score in scores]

    slider = Frames(_("Slider: {value}", value=choice) for choice in choices)
    rows: list[tuple[Text, list[Text]]] = [(slider, [column(score, number) for score in scores])]
    if advice.advised is not None:
        rows.append((_("Advised: {value}", value=choices[advice.advised]), row(advice.advised)))
    rows.append((_("Lowest error: {value}", value=choices[advice.best]), row(advice.best)))
    rows.append((_("Plain linear model"), ["", number(advice.plain), ""]))
    rows.append((phrases.baseline(tuning.task), ["", number(advice.baseline), ""]))
    head = [
        "",
        _("Training {metric}", metric=metric),
        _("Validation {metric}", metric=metric),
        _("Standard error"),
    ]
    return Grid(head, rows, words.scope(tuning, table))
